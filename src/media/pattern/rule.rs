//! Rules of birth and survival, and the ways in which files name them.

use std::fmt;

use super::Error;
use crate::media::text::excerpt;

/// In lower case, without blanks and punctuation.
const NAMES: [(&str, &str); 17] = [
    ("", "b3s23"),
    ("life", "b3s23"),
    ("conway", "b3s23"),
    ("conwayslife", "b3s23"),
    ("conwaysgameoflife", "b3s23"),
    ("gameoflife", "b3s23"),
    ("highlife", "b36s23"),
    ("seeds", "b2s"),
    ("day&night", "b3678s34678"),
    ("dayandnight", "b3678s34678"),
    ("lifewithoutdeath", "b3s012345678"),
    ("34life", "b34s34"),
    ("2x2", "b36s125"),
    ("maze", "b3s12345"),
    ("morley", "b368s245"),
    ("diamoeba", "b35678s5678"),
    ("replicator", "b1357s1357"),
];

/// Golly's rules that play another, with more states to mark cells and show where they have been.
const MARKING_RULES: [&str; 2] = ["history", "super"];

/// In each, bit n stands for n live neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rule {
    pub births: u16,
    pub survivals: u16,
}

impl Rule {
    pub const CONWAY: Rule = Rule { births: 1 << 3, survivals: 1 << 2 | 1 << 3 };
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let digits = |counts: u16| -> String {
            (0..).zip('0'..='8').filter(|(n, _)| counts >> n & 1 != 0).map(|(_, c)| c).collect()
        };
        write!(f, "B{}/S{}", digits(self.births), digits(self.survivals))
    }
}

/// What the letters of a pattern's cells stand for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum States {
    #[default]
    DeadOrAlive,
    /// Counted from A for 1. The odd ones are alive.
    Marked,
}

/// Passes a rule without B0 on an open plane. Golly writes a bounded grid after a colon.
pub fn read(text: &str) -> Result<(Rule, States), Error> {
    let text = text.trim().trim_matches(['"', '\'']);
    let (name, grid) = text.split_once(':').unwrap_or((text, ""));
    let is_sign = |c: &char| !c.is_whitespace() && !"'’_".contains(*c);
    let signs: String = name.to_ascii_lowercase().chars().filter(is_sign).collect();
    let marked = MARKING_RULES.iter().find_map(|suffix| signs.strip_suffix(suffix));
    let marked = marked.filter(|base| !base.is_empty());
    match spelt(marked.unwrap_or(&signs)) {
        None => Err(Error::OtherRule(excerpt(name.trim()))),
        Some(rule) if rule.births & 1 != 0 => Err(Error::BirthFromNothing(rule)),
        Some(_) if !grid.trim().is_empty() => Err(Error::BoundedGrid(excerpt(grid.trim()))),
        Some(rule) if marked.is_some() => Ok((rule, States::Marked)),
        Some(rule) => Ok((rule, States::DeadOrAlive)),
    }
}

fn spelt(signs: &str) -> Option<Rule> {
    let signs = NAMES.iter().find(|(name, _)| *name == signs).map_or(signs, |(_, rule)| rule);
    let (births, survivals) = if let Some(rest) = signs.strip_prefix('b') {
        halves(rest, 's')
    } else {
        // Without letters, survival comes before birth.
        let rest = signs.strip_prefix('s').or(signs.contains('/').then_some(signs))?;
        let (survivals, births) = halves(rest, 'b');
        (births, survivals)
    };
    let counts = |digits: &str| {
        digits.chars().try_fold(0, |counts, digit| Some(counts | 1 << digit.to_digit(9)?))
    };
    Some(Rule { births: counts(births)?, survivals: counts(survivals)? })
}

/// A slash, the second half's letter or both stand between them.
fn halves(text: &str, letter: char) -> (&str, &str) {
    let (first, second) = text.split_once(['/', letter]).unwrap_or((text, ""));
    (first, second.strip_prefix(letter).filter(|_| text.contains('/')).unwrap_or(second))
}
