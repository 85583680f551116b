//! Reading word lists as people save them.

use std::borrow::Cow;
use std::fs;
use std::path::{Path, PathBuf};

use encoding_rs::{Encoding, WINDOWS_1252};

use super::Dictionary;
use crate::solvers::error::Quoted;
use crate::solvers::text::WordList;

/// Why a word list can't be used: the file, the line where there is one, and the cause.
#[derive(Debug, thiserror::Error)]
#[error("{path:?}{}: {cause}", .line.map(|line| format!(", line {line}")).unwrap_or_default())]
pub(crate) struct FileError {
    path: PathBuf,
    line: Option<usize>,
    cause: String,
}

impl FileError {
    fn new(path: &Path, line: Option<usize>, cause: &(impl ToString + ?Sized)) -> Self {
        Self { path: path.into(), line, cause: cause.to_string() }
    }
}

/// Reads each `NAME.txt` in `folder`, in order of name.
pub(crate) fn read_folder(folder: &Path) -> Result<Vec<(String, Dictionary)>, FileError> {
    let listing = fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<PathBuf> = listing.map_err(|error| FileError::new(folder, None, &error))?;
    paths.sort();
    let mut dictionaries: Vec<(String, Dictionary)> = Vec::new();
    for path in paths.iter().filter(|path| is_word_list(path)) {
        let fail = |cause: &str| FileError::new(path, None, cause);
        let name =
            path.file_stem().and_then(|stem| stem.to_str()).ok_or_else(|| fail("the name is not UTF-8"))?;
        if dictionaries.iter().any(|(known, _)| known == name) {
            return Err(fail("another file gives a dictionary of this name; rename one"));
        }
        let bytes = fs::read(path).map_err(|error| fail(&error.to_string()))?;
        dictionaries.push((name.into(), parse(path, &decode(path, &bytes)?)?.into()));
    }
    Ok(dictionaries)
}

/// Hidden files are the leavings of editors and of macOS (`._words.txt`).
fn is_word_list(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("txt"))
        && path.file_name().is_some_and(|name| !name.as_encoded_bytes().starts_with(b"."))
}

fn decode<'a>(path: &Path, bytes: &'a [u8]) -> Result<Cow<'a, str>, FileError> {
    if let Some((encoding, mark)) = Encoding::for_bom(bytes) {
        let (text, is_broken) = encoding.decode_without_bom_handling(&bytes[mark..]);
        if is_broken {
            let line = lines(&text).position(|line| line.contains(char::REPLACEMENT_CHARACTER));
            let cause = format!("not {}, as its byte order mark says; save it as UTF-8", encoding.name());
            return Err(FileError::new(path, line.map(|index| index + 1), &cause));
        }
        return Ok(text);
    }
    Ok(str::from_utf8(bytes).map_or_else(
        |_| {
            tracing::warn!(?path, "not UTF-8, so read as Windows-1252");
            WINDOWS_1252.decode_without_bom_handling(bytes).0
        },
        Cow::Borrowed,
    ))
}

/// Lines that end in LF, CRLF or CR.
fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.split("\r\n").flat_map(|part| part.split(['\n', '\r']))
}

fn parse(path: &Path, text: &str) -> Result<WordList, FileError> {
    let mut words = WordList::default();
    for (number, line) in (1..).zip(lines(text)) {
        // Joined files have byte order marks inside, and DOS editors end a file with Ctrl-Z.
        let word = without_comment(line)
            .trim_matches(|c: char| c.is_whitespace() || matches!(c, '\u{feff}' | '\u{1a}'));
        if let Some(cause) = fault(word) {
            return Err(FileError::new(path, Some(number), &format!("{} {cause}", Quoted(word))));
        }
        if !word.is_empty() {
            words.push(word).map_err(|error| FileError::new(path, Some(number), &error))?;
        }
    }
    if words.is_empty() {
        return Err(FileError::new(path, None, "it has no words; put one on each line"));
    }
    Ok(words)
}

/// A comment starts at a `#` that opens the line or follows a space, so `C#` is a word.
fn without_comment(line: &str) -> &str {
    let mut before_marks = line.match_indices('#').map(|(at, _)| &line[..at]);
    before_marks.find(|before| before.chars().next_back().is_none_or(char::is_whitespace)).unwrap_or(line)
}

/// Single spaces make a phrase, unless what they set apart is a number: a count or a rank.
fn fault(word: &str) -> Option<&'static str> {
    let is_number =
        |part: &str| part.starts_with(|c: char| c.is_ascii_digit()) && part.parse::<f64>().is_ok();
    if word.contains('\0') {
        Some("has zero bytes, like UTF-16 without a byte order mark; save the file as UTF-8")
    } else if word.contains(['\t', ',', ';', '|'])
        || word.contains("  ")
        || word.contains(' ') && word.split(' ').any(is_number)
    {
        Some("has columns; put one word on each line, and nothing else")
    } else if word.contains(char::is_control) {
        Some("has a control character; is this a text file?")
    } else {
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(bytes: &[u8]) -> Result<Vec<String>, String> {
        let path = Path::new("list.txt");
        let list =
            decode(path, bytes).and_then(|text| parse(path, &text)).map_err(|error| error.to_string())?;
        Ok(list.iter().map(String::from).collect())
    }

    fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
        text.encode_utf16().flat_map(bytes).collect()
    }

    #[test]
    fn every_way_of_saving_gives_the_same_words() {
        let saved: [&[u8]; 8] = [
            "père\nice cream\nC#".as_bytes(),
            "père\r\nice cream\r\nC#\r\n\u{1a}".as_bytes(),
            "père\rice cream\rC#\r".as_bytes(),
            "\u{feff}père\n\u{feff}ice cream\nC#".as_bytes(),
            "# a list, with; marks\n\n\t père\u{a0}\nice cream # cold\n  # more\nC#\t".as_bytes(),
            b"p\xe8re\nice cream\nC#",
            &utf16("\u{feff}père\r\nice cream\r\nC#", u16::to_le_bytes),
            &utf16("\u{feff}père\nice cream\nC#", u16::to_be_bytes),
        ];
        for bytes in saved {
            assert_eq!(read(bytes).unwrap(), ["père", "ice cream", "C#"], "{bytes:?}");
        }
    }

    #[test]
    fn a_refusal_names_the_file_the_line_and_the_cause() {
        let refused: [(&[u8], &str); 9] = [
            (b"cat\r\ndog\t12", "line 2: \"dog\\t12\" has columns"),
            (b"cat,dog", "line 1: \"cat,dog\" has columns"),
            (b"\n\nthe 23135851162", "line 3: \"the 23135851162\" has columns"),
            (b"cat   noun", "has columns"),
            (b"", "has no words"),
            (b"# nothing\n\n", "has no words"),
            (&utf16("cat\ndog", u16::to_le_bytes), "UTF-16 without a byte order mark"),
            (b"\xef\xbb\xbfcat\np\xe8re", "line 2: not UTF-8"),
            (&[b'a'; 300], "line 1: A word or tile may have at most 256 letters"),
        ];
        for (bytes, expected) in refused {
            let message = read(bytes).unwrap_err();
            assert!(message.starts_with("\"list.txt\"") && message.contains(expected), "{message}");
        }
    }
}
