//! How letters and signs are spelled in ASCII. All of deunicode would be a third of the web page.

/// Latin, Greek and Cyrillic; then punctuation, currencies, arrows and mathematical signs.
const RANGES: [std::ops::Range<char>; 2] = [' '..'\u{530}', '\u{1E00}'..'\u{2300}'];

/// A line for each character: itself, and then its spelling.
pub fn table() -> String {
    let spelled =
        |c: char| Some(format!("{c}{}\n", deunicode::deunicode_char(c)?.replace('\n', "")));
    RANGES.into_iter().flatten().filter_map(spelled).collect()
}
