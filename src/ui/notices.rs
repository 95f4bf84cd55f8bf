//! Messages on the screen. Each gets its turn and the time to be read, however little room there is.

use std::collections::VecDeque;
use std::time::Duration;

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};
use web_time::Instant;

/// The time to notice a message, and to read a character of it.
const GLANCE: Duration = Duration::from_secs(4);
const CHARACTER: Duration = Duration::from_millis(50);
const HINT: Duration = Duration::from_secs(2);
/// More than this would hide the screen for minutes.
const MAX_WAITING: usize = 12;
const MAX_CHARACTERS: usize = 1000;
const OVERFLOW: &str = "there are more messages on standard error";

struct Notice {
    text: String,
    /// Set once it has appeared.
    until: Option<Instant>,
}

#[derive(Default)]
pub struct Notices {
    queue: VecDeque<Notice>,
    hint: Option<Notice>,
}

impl Notices {
    pub fn push(&mut self, text: &str) {
        let cut = text.char_indices().nth(MAX_CHARACTERS).map(|(end, _)| end);
        let text = match cut {
            _ if self.queue.len() >= MAX_WAITING => OVERFLOW.to_owned(),
            Some(end) => format!("{}... (the rest is on standard error)", &text[..end]),
            None => text.to_owned(),
        };
        // The mark tells a new message from the rest of the last.
        let text = format!("> {text}");
        match self.queue.iter_mut().find(|notice| notice.text == text) {
            Some(same) => same.until = None,
            None => self.queue.push_back(Notice { text, until: None }),
        }
    }

    /// Answers a key: it goes before all else, and replaces the last hint.
    pub fn hint(&mut self, text: String) {
        self.hint = Some(Notice { text, until: None });
    }

    /// What to show now, in at most `rows` lines of `columns`.
    pub fn lines(&mut self, columns: usize, rows: usize, now: Instant) -> Vec<String> {
        let is_read = |notice: &Notice| notice.until.is_some_and(|until| now >= until);
        self.hint.take_if(|hint| is_read(hint));
        self.queue.retain(|notice| !is_read(notice));
        let mut lines = Vec::new();
        if let Some(hint) = &mut self.hint {
            hint.until.get_or_insert(now + HINT + reading_time(&hint.text));
            lines.extend(wrap(&hint.text, columns).into_iter().take(rows));
        }
        self.break_first_into_pages(columns, rows);
        let (mut reader_is_free, mut fits) = (now + GLANCE, true);
        for notice in &mut self.queue {
            let own_lines = wrap(&notice.text, columns);
            fits &= lines.len() + own_lines.len() <= rows;
            if fits {
                let until = notice.until.get_or_insert(reader_is_free + reading_time(&notice.text));
                reader_is_free = reader_is_free.max(*until);
                lines.extend(own_lines);
            } else {
                notice.until = None;
            }
        }
        lines
    }

    fn break_first_into_pages(&mut self, columns: usize, rows: usize) {
        let Some(first) = self.queue.front_mut() else { return };
        let lines = wrap(&first.text, columns);
        if rows > 0 && lines.len() > rows {
            first.text = lines[rows..].join("\n");
            first.until = None;
            self.queue.push_front(Notice { text: lines[..rows].join("\n"), until: None });
        }
    }
}

fn reading_time(text: &str) -> Duration {
    CHARACTER * text.chars().count() as u32
}

/// Breaks text into lines of at most `columns`, between words where it can.
pub fn wrap(text: &str, columns: usize) -> Vec<String> {
    let mut lines = Vec::new();
    for paragraph in text.lines() {
        let mut line = String::new();
        for word in paragraph.split_whitespace() {
            if !line.is_empty() && line.width() + 1 + word.width() > columns {
                lines.push(std::mem::take(&mut line));
            } else if !line.is_empty() {
                line.push(' ');
            }
            for c in word.chars() {
                if !line.is_empty() && line.width() + c.width().unwrap_or(1) > columns {
                    lines.push(std::mem::take(&mut line));
                }
                line.push(c);
            }
        }
        lines.extend((!line.is_empty()).then_some(line));
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each line that appears, in order, with the seconds for which it stays.
    fn watch(notices: &mut Notices, columns: usize, rows: usize) -> Vec<(String, u32)> {
        let (start, mut seen) = (Instant::now(), Vec::<(String, u32)>::new());
        for second in 0.. {
            let lines = notices.lines(columns, rows, start + Duration::from_secs(second));
            assert!(lines.len() <= rows && lines.iter().all(|line| line.width() <= columns));
            if lines.is_empty() {
                break;
            }
            for line in lines {
                match seen.iter_mut().find(|(known, _)| *known == line) {
                    Some((_, seconds)) => *seconds += 1,
                    None => seen.push((line, 1)),
                }
            }
        }
        seen
    }

    #[test]
    fn text_wraps_between_words_and_inside_long_ones() {
        assert_eq!(wrap("no such file abcdefghij", 7), ["no such", "file", "abcdefg", "hij"]);
        assert_eq!(wrap("ライフ.d64", 5), ["ライ", "フ.d6", "4"]);
    }

    #[test]
    fn several_long_messages_are_shown_whole_and_in_order_in_any_room() {
        let message = |name| (0..70).map(|n| format!("{name}{n}")).collect::<Vec<_>>().join(" ");
        let messages = ["a", "b", "c"].map(message);
        for (columns, rows) in [(94, 6), (40, 6), (18, 20), (80, 1)] {
            let mut notices = Notices::default();
            messages.iter().for_each(|message| notices.push(message));
            let (lines, seconds): (Vec<_>, Vec<_>) =
                watch(&mut notices, columns, rows).into_iter().unzip();
            assert_eq!(lines.join(" "), format!("> {}", messages.join(" > ")));
            assert!(seconds.iter().all(|&seconds| seconds >= 4), "{seconds:?}");
        }
    }

    #[test]
    fn a_hint_goes_first_and_takes_no_time_from_a_message() {
        let mut notices = Notices::default();
        notices.push("a message");
        notices.hint("old".into());
        notices.hint("new".into());
        assert_eq!(watch(&mut notices, 40, 1), [("new".into(), 3), ("> a message".into(), 5)]);
    }

    #[test]
    fn a_flood_ends_in_one_line_and_a_repeat_is_shown_once() {
        let mut notices = Notices::default();
        (0..1000).for_each(|n| notices.push(&format!("line {}", n / 2)));
        let seen = watch(&mut notices, 80, 6);
        assert_eq!((seen.len(), &seen[MAX_WAITING].0[2..]), (MAX_WAITING + 1, OVERFLOW));
    }
}
