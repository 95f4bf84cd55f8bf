//! The conditions of checkpoints, and addresses such as `.table+3`, in VICE's notation.

use std::fmt;
use std::sync::Arc;

use super::{Bank, Look, Register, Space};
use crate::media::text::excerpt;
use crate::serial::Unit;

const LONGEST: usize = 1000;
const DEEPEST: usize = 32;

type Operator = fn(i64, i64) -> i64;

/// Each with how tightly it binds. One that starts another comes after it.
const OPERATORS: [(&str, u8, Operator); 15] = [
    ("||", 1, |a, b| (a != 0 || b != 0).into()),
    ("&&", 2, |a, b| (a != 0 && b != 0).into()),
    ("==", 3, |a, b| (a == b).into()),
    ("!=", 3, |a, b| (a != b).into()),
    ("<=", 3, |a, b| (a <= b).into()),
    (">=", 3, |a, b| (a >= b).into()),
    ("<", 3, |a, b| (a < b).into()),
    (">", 3, |a, b| (a > b).into()),
    ("|", 4, |a, b| a | b),
    ("^", 5, |a, b| a ^ b),
    ("&", 6, |a, b| a & b),
    ("+", 7, i64::wrapping_add),
    ("-", 7, i64::wrapping_sub),
    ("*", 8, i64::wrapping_mul),
    ("/", 8, |a, b| a.checked_div(b).unwrap_or(0)),
];

#[derive(Debug, PartialEq)]
enum Node {
    Number(i64),
    Register(Space, Register),
    RasterLine,
    RasterCycle,
    Memory(Space, Bank, Box<Node>),
    /// With its place in [`OPERATORS`].
    Operation(usize, Box<[Node; 2]>),
}

/// Labels stand for what they were when it was read.
#[derive(Clone, Debug, PartialEq)]
pub struct Expression {
    text: Arc<str>,
    root: Arc<Node>,
}

impl Expression {
    /// Registers and labels are those of `space`, unless they have a prefix such as `8:`.
    pub fn parse(text: &str, space: Space, look: &Look) -> Result<Expression, String> {
        let text = text.trim();
        if text.len() > LONGEST {
            return Err(format!("an expression has at most {LONGEST} characters"));
        }
        let mut parser = Parser { rest: text, look, depth: 0 };
        let root = parser.expression(space, 0)?;
        match parser.rest.trim_start() {
            "" => Ok(Expression { text: text.into(), root: root.into() }),
            rest => Err(format!("`{}` does not start with an operator such as ==", excerpt(rest))),
        }
    }

    /// A comparison is 1 or 0.
    pub fn value(&self, look: &Look) -> i64 {
        self.root.value(look)
    }

    pub fn reads_memory(&self) -> bool {
        self.root.has(|node| matches!(node, Node::Memory(..)))
    }

    /// Whether it is made of numbers and labels alone.
    pub fn is_constant(&self) -> bool {
        !self.root.has(|node| !matches!(node, Node::Number(_) | Node::Operation(..)))
    }

    /// The values that its last operator works on.
    pub fn operands(&self, look: &Look) -> Option<[i64; 2]> {
        let Node::Operation(_, operands) = &*self.root else { return None };
        Some(operands.each_ref().map(|operand| operand.value(look)))
    }
}

impl fmt::Display for Expression {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl Node {
    fn value(&self, look: &Look) -> i64 {
        match self {
            Node::Number(number) => *number,
            Node::Register(space, register) => {
                look.registers(*space).map_or(0, |registers| register.of(registers).into())
            }
            Node::RasterLine => look.beam().line.into(),
            Node::RasterCycle => look.beam().cycle.into(),
            Node::Memory(space, bank, at) => look.peek(*space, *bank, at.value(look) as u16).into(),
            Node::Operation(operator, operands) => {
                OPERATORS[*operator].2(operands[0].value(look), operands[1].value(look))
            }
        }
    }

    fn has(&self, is_wanted: fn(&Node) -> bool) -> bool {
        is_wanted(self)
            || match self {
                Node::Memory(_, _, address) => address.has(is_wanted),
                Node::Operation(_, operands) => operands.iter().any(|node| node.has(is_wanted)),
                _ => false,
            }
    }

    fn operation(self, symbol: &str, other: Node) -> Node {
        let operator = OPERATORS.iter().position(|operator| operator.0 == symbol);
        Node::Operation(operator.expect("it is in the table"), [self, other].into())
    }
}

struct Parser<'a> {
    rest: &'a str,
    look: &'a Look<'a>,
    depth: usize,
}

impl<'a> Parser<'a> {
    fn take(&mut self, start: &str) -> bool {
        let rest = self.rest.trim_start();
        let is_there = rest.get(..start.len()).is_some_and(|text| text.eq_ignore_ascii_case(start));
        if is_there {
            self.rest = &rest[start.len()..];
        }
        is_there
    }

    fn word(&mut self) -> &'a str {
        let is_part = |c: char| c.is_alphanumeric() || "_.:@?".contains(c);
        let word;
        (word, self.rest) =
            self.rest.split_at(self.rest.find(|c| !is_part(c)).unwrap_or(self.rest.len()));
        word
    }

    /// As far as the operators bind more tightly than `level`.
    fn expression(&mut self, space: Space, level: u8) -> Result<Node, String> {
        let mut left = self.operand(space)?;
        while let Some(&(symbol, its_level, _)) =
            OPERATORS.iter().find(|operator| self.rest.trim_start().starts_with(operator.0))
            && its_level > level
        {
            self.take(symbol);
            left = left.operation(symbol, self.expression(space, its_level)?);
        }
        Ok(left)
    }

    fn operand(&mut self, space: Space) -> Result<Node, String> {
        self.depth += 1;
        if self.depth > DEEPEST {
            return Err(format!("an expression is nested at most {DEEPEST} deep"));
        }
        let spaces = [
            ("c:", Space::Computer),
            ("8:", Space::Drive(Unit::Eight)),
            ("9:", Space::Drive(Unit::Nine)),
        ];
        let space =
            spaces.into_iter().find(|named| self.take(named.0)).map_or(space, |named| named.1);
        let node = if self.take("(") {
            let inner = self.expression(space, 0)?;
            self.take(")").then_some(inner).ok_or("a `)` is missing")?
        } else if self.take("@") {
            let named =
                self.rest.split_once(':').and_then(|(name, rest)| Some((Bank::named(name)?, rest)));
            let bank;
            (bank, self.rest) = named.unwrap_or((Bank::Cpu, self.rest));
            Node::Memory(space, bank, self.operand(space)?.into())
        } else if self.take("-") {
            Node::Number(0).operation("-", self.operand(space)?)
        } else if self.take("<") {
            self.operand(space)?.operation("&", Node::Number(0xFF))
        } else if self.take(">") {
            self.operand(space)?.operation("/", Node::Number(0x100))
        } else {
            self.number_or_name(space)?
        };
        self.depth -= 1;
        Ok(node)
    }

    fn number_or_name(&mut self, space: Space) -> Result<Node, String> {
        let radixes = [("$", 16), ("0x", 16), ("+", 10), ("%", 2)];
        if let Some((mark, radix)) = radixes.into_iter().find(|(mark, _)| self.take(mark)) {
            let digits = self.word();
            let number = i64::from_str_radix(digits, radix).map(Node::Number);
            return number.map_err(|_| format!("`{mark}{}` is no number", excerpt(digits)));
        }
        self.rest = self.rest.trim_start();
        let word = self.word();
        let own_label = || self.look.symbols.address_of(space, word).map(i64::from);
        let rom_label = || self.look.address_of(space, word).map(i64::from);
        match (Register::named(word), word.to_ascii_lowercase().as_str()) {
            (Some(register), _) => Ok(Node::Register(space, register)),
            (_, "rl" | "lin") => Ok(Node::RasterLine),
            (_, "cy" | "cyc") => Ok(Node::RasterCycle),
            (_, "") if self.rest.is_empty() => Err("a value is missing at the end".into()),
            (_, "") => Err(format!("a value is missing before `{}`", excerpt(self.rest))),
            _ => (own_label().or(i64::from_str_radix(word, 16).ok()).or_else(rom_label))
                .map(Node::Number)
                .ok_or_else(|| {
                    format!("`{}` is no label, register or hexadecimal number", excerpt(word))
                }),
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::debug::{Registers, Symbols};
    use crate::machine::{Machine, Model, Roms};

    fn with_look(test: impl FnOnce(&Look)) {
        let mut machine = Machine::new(Model::Pal, Roms::built_in(), None, 0);
        let registers = Registers { pc: 0xC001, a: 1, x: 5, y: 0, sp: 0xF0, flags: 0x25 };
        machine.set_registers(Space::Computer, registers);
        machine.write_ram(0xC000, &[0x37, 8]);
        machine.write_ram(0xD020, &[0x55]);
        let mut symbols = Symbols::default();
        for (name, address) in [("Game::count", 0xC001), ("_score", 0xC000), ("add", 0x1234)] {
            symbols.add(Space::Computer, name, address);
        }
        test(&Look { machine: &machine, symbols: &symbols })
    }

    #[test]
    fn values_are_those_of_the_manual() {
        with_look(|look| {
            for (text, value) in [
                ("10 + +10 + %10 + $10 + 0x10", 60),
                ("X == $05", 1),
                ("a == 1 && x == 5 && y == 0", 1),
                ("(@cpu:$c001 > 7) && (Y != $00)", 0),
                ("FL & 1 == 1", 1),
                ("1 + 2 * 3 - 8 / 2 - 1", 2),
                ("@cpu:(pc - $1)", 0x37),
                ("@io:d020 - @ram:d020", 0xF0 - 0x55),
                ("@.Game::count + @score", 0x3F),
                ("add + $add + bad", 0x1234 + 0xADD + 0xBAD),
                (">.CHROUT * 100 + <CHROUT", 0xFFD2),
                ("c:x + 8:x + RL + CY", 5 + 7),
                ("1 / 0 + -1", -1),
            ] {
                let expression = Expression::parse(text, Space::Computer, look);
                assert_eq!(expression.map(|it| it.value(look)), Ok(value), "{text}");
            }
        })
    }

    #[test]
    fn a_slip_is_named() {
        with_look(|look| {
            for (text, cause) in [
                ("A ==", "missing at the end"),
                ("a = 1", "operator"),
                ("(a", "`)`"),
                (".nosuch", "`.nosuch` is no label"),
                ("%12", "no number"),
                (&"(".repeat(99), "nested"),
                (&"1+".repeat(999), "at most 1000"),
            ] {
                let error = Expression::parse(text, Space::Computer, look).unwrap_err();
                assert!(error.contains(cause), "{text}: {error}");
            }
        })
    }

    #[test]
    fn any_text_has_a_value_or_gets_one_printable_line() {
        let config = ProptestConfig {
            rng_seed: RngSeed::Fixed(64),
            failure_persistence: None,
            ..ProptestConfig::default()
        };
        let texts = r"([-+*/&|^<>=!()@$%.: ]|[axy89]|7f{15}|cpu:|(?s:.)){0,12}";
        with_look(|look| {
            proptest!(config, |(text in texts)| match Expression::parse(&text, Space::Computer, look) {
                Ok(expression) => {
                    let again = Expression::parse(&format!("({expression})"), Space::Computer, look);
                    prop_assert_eq!(again.map(|it| it.value(look)), Ok(expression.value(look)));
                }
                Err(error) => prop_assert!(!error.contains(char::is_control)),
            })
        });
    }
}
