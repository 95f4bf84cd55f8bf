//! Opening a channel: `[@][0:]NAME[,TYPE][,MODE]`, `$` for the directory, `#` for a buffer.

use super::Dos;
use super::channel::{Channel, Need, Reading, Records, Stream};
use super::names::{self, RETURN, Selection};
use super::status::{self, Result};
use crate::media::disk::{
    BLOCK_DATA, Chain, Disk, Entry, FileType, Format, RelativeFile, Writer, data_of, short_name,
};

/// The secondary addresses that LOAD and SAVE use.
const LOAD: usize = 0;
const SAVE: usize = 1;
/// The listing is a program for the first PET; the C64 moves and relinks it.
const LISTING_ADDRESS: [u8; 2] = [0x01, 0x04];
const LISTING_LINK: [u8; 2] = [0x01, 0x01];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    Read,
    Write,
    Append,
    /// Reads a file although it was never closed.
    Modify,
}

struct Request<'a> {
    name: &'a [u8],
    replace: bool,
    mode: Mode,
    file_type: Option<FileType>,
    record_length: Option<u8>,
}

impl<'a> Request<'a> {
    fn parse(number: usize, line: &'a [u8], format: Format) -> Result<Request<'a>> {
        let text = names::without_line_end(line);
        let head = names::split(text, b',').map_or(text, |(head, _)| head);
        let mut request = Request {
            name: names::without_drive(head, format)?,
            replace: line.starts_with(b"@"),
            mode: Mode::Read,
            file_type: None,
            record_length: None,
        };
        // Only first letters count. A record length is any byte, a carriage return or comma too.
        let mut rest = &line[head.len()..];
        while let Some((_, option)) = names::split(rest, b',') {
            rest = option;
            match option.first() {
                Some(b'R') => request.mode = Mode::Read,
                Some(b'W') => request.mode = Mode::Write,
                Some(b'A') => request.mode = Mode::Append,
                Some(b'M') => request.mode = Mode::Modify,
                Some(b'L') => {
                    request.file_type = Some(FileType::Rel);
                    let after = names::split(option, b',');
                    request.record_length = after.and_then(|(_, bytes)| bytes.first().copied());
                    break;
                }
                letter => {
                    let file_type = letter.copied().and_then(names::file_type);
                    request.file_type = file_type.or(request.file_type);
                }
            }
        }
        if number == LOAD || number == SAVE {
            request.mode = if number == LOAD { Mode::Read } else { Mode::Write };
            request.file_type = request.file_type.or(Some(FileType::Prg));
        }
        Ok(request)
    }
}

impl Dos {
    pub(super) fn open(&mut self, number: usize, line: &[u8]) -> Result<()> {
        self.abandon(number)?;
        self.note_directory_visit();
        let channel = match names::without_line_end(line) {
            [b'#', wanted @ ..] => self.open_buffer(wanted)?,
            [b'$', selection @ ..] if number == LOAD => self.open_listing(selection)?,
            [b'$', ..] => self.open_raw_directory()?,
            _ => self.open_file(number, line)?,
        };
        self.channels[number] = Some(channel);
        Ok(())
    }

    fn open_file(&mut self, number: usize, line: &[u8]) -> Result<Channel> {
        let mut request = Request::parse(number, line, self.format)?;
        if !line.contains(&b':') {
            self.allow_for_second_drive();
        }
        request.name = self.name_in(request.name);
        let short_name;
        if self.disk().is_ok_and(Disk::is_verbatim) {
            short_name = self.short_name_for(&request);
            request.name = &short_name;
            request.file_type.take_if(|it| request.mode != Mode::Write && *it != FileType::Rel);
        }
        let last = self.last_program().filter(|_| number == LOAD && line.starts_with(b"*"));
        let found = match last {
            Some(last) => {
                request.file_type = None;
                Some(last)
            }
            None => self.find_for(number, line, request.name)?,
        };
        if request.mode == Mode::Write && request.file_type != Some(FileType::Rel) {
            let writer = self.open_to_write(&request, found)?;
            if number == SAVE {
                self.last_program = Some(*writer.entry());
            }
            return Ok(Channel::Writing(writer));
        }
        let Some(entry) = found else {
            return match request.record_length {
                Some(length) => self.create_relative(request.name, length),
                None => Err(status::FILE_NOT_FOUND.into()),
            };
        };
        let is_relative = entry.file_type() == FileType::Rel;
        if request.file_type.is_some_and(|wanted| wanted != entry.file_type())
            || (request.mode == Mode::Append && !entry.is_sequential())
        {
            return Err(status::TYPE_MISMATCH.into());
        }
        let is_unfinished = !entry.is_closed() || self.is_busy(&entry);
        let may_read_unfinished = match request.mode {
            Mode::Modify => !is_relative,
            Mode::Read => self.is_being_replaced(&entry),
            _ => false,
        };
        if is_unfinished && !may_read_unfinished {
            return Err(status::WRITE_FILE_OPEN.into());
        }
        if is_relative {
            return self.open_relative(&entry, request.record_length);
        }
        self.check_room(Need::File)?;
        if request.mode == Mode::Append {
            let writer = Writer::append(self.begin_allocating()?, &entry);
            return writer.map(Channel::Writing).map_err(|e| self.damaged(Some(&entry), e));
        }
        if number == LOAD {
            self.last_program = Some(entry);
        }
        self.note_opened(entry.first_block());
        let chain = self.disk()?.chain(entry.first_block());
        self.open_chain(Some(entry), chain)
    }

    fn short_name_for(&mut self, request: &Request) -> Vec<u8> {
        let short = short_name(request.name);
        if short != request.name {
            let is_there = |name: &[u8]| {
                self.disk
                    .as_ref()
                    .is_some_and(|it| matches!(it.find(&short_name(name)), Ok(Some(_))))
            };
            self.long_names.retain(|name| name != request.name && is_there(name));
            self.long_names.push(request.name.into());
        }
        short
    }

    /// A name ends at `=`. A file that another tool has given such a name can be reached even so.
    fn name_in<'a>(&self, text: &'a [u8]) -> &'a [u8] {
        let exists = || self.disk().is_ok_and(|disk| matches!(disk.find(text), Ok(Some(_))));
        match names::split(text, b'=') {
            Some((name, _)) if !exists() => name,
            _ => text,
        }
    }

    /// The program that was last loaded or saved, if it is still there.
    fn last_program(&self) -> Option<Entry> {
        let last = self.last_program?;
        self.disk().ok()?.find_by(|entry| entry.same_slot(&last)).ok()?
    }

    /// A name to load that starts with `*` passes over files that are not programs.
    fn find_for(&mut self, number: usize, line: &[u8], pattern: &[u8]) -> Result<Option<Entry>> {
        let is_program =
            |e: &Entry| e.file_type() == FileType::Prg && e.matches(pattern, self.format);
        if number == LOAD
            && line.starts_with(b"*")
            && let Ok(Some(program)) = self.formatted_disk()?.find_by(is_program)
        {
            return Ok(Some(program));
        }
        self.find(pattern)
    }

    pub(super) fn find(&mut self, pattern: &[u8]) -> Result<Option<Entry>> {
        let found = self.formatted_disk()?.find(pattern);
        let found = found.map_err(|fault| self.damaged(None, fault))?;
        Ok(found.filter(|_| !pattern.is_empty()))
    }

    fn open_to_write(&mut self, request: &Request, found: Option<Entry>) -> Result<Writer> {
        let old = found.filter(|_| request.replace);
        let old_type = old.map(|old| old.file_type());
        let file_type = request.file_type.or(old_type).unwrap_or(FileType::Seq);
        match old {
            Some(old) if old_type != Some(file_type) || !old.is_sequential() => {
                return Err(status::TYPE_MISMATCH.into());
            }
            Some(old) if self.is_busy(&old) => return Err(status::WRITE_FILE_OPEN.into()),
            Some(_) => {}
            None => {
                let if_wildcard =
                    if request.replace { status::TYPE_MISMATCH } else { status::BAD_NAME };
                names::check_new_name(request.name, if_wildcard)?;
                if found.is_some() {
                    return Err(status::FILE_EXISTS.into());
                }
            }
        }
        self.check_room(Need::File)?;
        let disk = self.begin_allocating()?;
        Ok(match old {
            Some(old) => Writer::replace(disk, &old, file_type)?,
            None => Writer::create(disk, request.name, file_type)?,
        })
    }

    fn create_relative(&mut self, name: &[u8], length: u8) -> Result<Channel> {
        names::check_new_name(name, status::BAD_NAME)?;
        if !(1..=BLOCK_DATA).contains(&usize::from(length)) {
            return Err(status::RECORD_OVERFLOW.into());
        }
        self.check_room(Need::Records)?;
        let file = RelativeFile::create(self.begin_allocating()?, name, length)?;
        Ok(Channel::Relative(Records::new(file, self.disk()?)?))
    }

    fn open_relative(&mut self, entry: &Entry, length: Option<u8>) -> Result<Channel> {
        if length.is_some_and(|length| length != entry.record_length()) {
            return Err(status::RECORD_NOT_PRESENT.into());
        }
        self.check_room(Need::Records)?;
        let file = RelativeFile::open(self.disk()?, entry);
        let file = file.map_err(|fault| self.damaged(Some(entry), fault))?;
        Ok(Channel::Relative(Records::new(file, self.disk()?)?))
    }

    fn open_chain(&mut self, entry: Option<Entry>, chain: Chain) -> Result<Channel> {
        let mut bytes = Vec::new();
        for &block in &chain.blocks {
            bytes.extend(data_of(self.disk()?.read(block)?));
        }
        if bytes.is_empty() {
            if let Some(fault) = chain.fault {
                return Err(self.damaged(entry.as_ref(), fault));
            }
            // The bus cannot carry a file without a last byte.
            bytes.push(RETURN);
        }
        let stream = Stream::new(bytes);
        Ok(Channel::Reading(Reading { entry, stream, blocks: chain.blocks, fault: chain.fault }))
    }

    /// The header and the directory as they lie on the disk.
    fn open_raw_directory(&mut self) -> Result<Channel> {
        self.check_room(Need::File)?;
        let disk = self.formatted_disk()?;
        let chain = disk.chain(disk.area().header());
        self.open_chain(None, chain)
    }

    fn open_listing(&mut self, selection: &[u8]) -> Result<Channel> {
        let selection = match selection {
            b"1" if self.format != Format::D81 => return Err(names::no_second_drive(self.format)),
            b"" | b"0" => b"*",
            patterns => patterns,
        };
        let selection = Selection::parse(selection, self.format)?;
        self.check_room(Need::File)?;
        let disk = self.formatted_disk()?;
        let mut directory = disk.directory();
        directory.entries.retain(|entry| selection.includes(entry));
        let mut bytes = LISTING_ADDRESS.to_vec();
        for line in disk.listing(&directory.entries) {
            bytes.extend(LISTING_LINK);
            bytes.extend(line.number.to_le_bytes());
            bytes.extend(line.text);
            bytes.push(0);
        }
        bytes.extend([0, 0]);
        let stream = Stream::new(bytes);
        Ok(Channel::Reading(Reading {
            entry: None,
            stream,
            blocks: Vec::new(),
            fault: directory.fault,
        }))
    }
}
