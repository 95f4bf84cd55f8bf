//! How letters and signs are spelled in ASCII. All of deunicode would be a third of the web page.

/// Latin, Greek and Cyrillic; then punctuation, currencies, arrows and mathematical signs.
const RANGES: [std::ops::Range<char>; 2] = ['\0'..'\u{530}', '\u{1E00}'..'\u{2300}'];

/// A slice of characters with their spellings, in order.
pub fn table() -> String {
    let spelled = |c: char| Some((c, deunicode::deunicode_char(c)?));
    format!("&{:?}", Vec::from_iter(RANGES.into_iter().flatten().filter_map(spelled)))
}
