//! Puts into quotes what people leave bare in TOML: `0304`, `0304/0305`, `1/2`, `mud`, `“mud”`.

/// Text with its bare values quoted, and the way back to places in the original.
#[derive(Debug, Default)]
pub(crate) struct Repaired {
    pub text: String,
    /// Offsets in `text`, each with the offset in the original that it stands for.
    anchors: Vec<(usize, usize)>,
}

impl Repaired {
    pub fn original(&self, offset: usize) -> usize {
        let passed = self.anchors.partition_point(|&(repaired, _)| repaired <= offset);
        passed.checked_sub(1).map_or(offset, |last| self.anchors[last].1 + offset - self.anchors[last].0)
    }

    pub fn new(original: &str) -> Self {
        let mut out = Self::default();
        let mut at = 0;
        let mut depth = 0usize;
        let mut after_equals = false;
        while let Some(first) = original[at..].chars().next() {
            let rest = &original[at..];
            let until = |end: &dyn Fn(char) -> bool| {
                rest[first.len_utf8()..].find(end).map_or(rest.len(), |found| found + first.len_utf8())
            };
            let in_value = after_equals || depth > 0;
            let (length, value) = match first {
                '#' => (until(&|c| c == '\n'), None),
                '"' | '\'' => (string_length(rest), None),
                '“' | '”' | '„' | '«' | '‘' => {
                    let inner = until(&|c| "”“»’\"\n".contains(c));
                    let closer = rest[inner..].chars().next().filter(|&c| c != '\n');
                    (inner + closer.map_or(0, char::len_utf8), closer.map(|_| rest[first.len_utf8()..inner].trim()))
                }
                _ if ends_word(first) => {
                    match first {
                        '=' => after_equals = true,
                        '\n' => after_equals = false,
                        '[' | '{' if in_value => depth += 1,
                        ']' | '}' => depth = depth.saturating_sub(1),
                        _ => {}
                    }
                    (first.len_utf8(), None)
                }
                _ => {
                    let length = until(&ends_word);
                    let is_key = rest[length..].trim_start_matches([' ', '\t']).starts_with('=');
                    (length, Some(&rest[..length]).filter(|word| in_value && !is_key && !is_toml(word)))
                }
            };
            match value.filter(|value| !value.contains('\'')) {
                Some(value) => out.text.extend(["'", value, "'"]),
                None if first.is_whitespace() && !first.is_ascii() => out.text.push(' '),
                None => out.text.push_str(&rest[..length]),
            }
            at += length;
            if out.original(out.text.len()) != at {
                out.anchors.push((out.text.len(), at));
            }
        }
        out
    }
}

fn ends_word(c: char) -> bool {
    c.is_whitespace() || "=,[]{}#\"'".contains(c)
}

fn is_toml(word: &str) -> bool {
    let unsigned = word.strip_prefix(['-', '+']).unwrap_or(word);
    let (whole, fraction) = unsigned.split_once('.').unwrap_or((unsigned, "0"));
    let digits = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    matches!(word, "true" | "false") || (digits(whole) && digits(fraction) && (whole == "0" || !whole.starts_with('0')))
}

/// The length of the TOML string that `text` starts with; an unclosed one runs to the end of its line.
fn string_length(text: &str) -> usize {
    let quote = ["\"\"\"", "'''", "\"", "'"].into_iter().find(|quote| text.starts_with(quote)).unwrap_or("\"");
    let mut letters = text.char_indices().skip(quote.len());
    while let Some((at, letter)) = letters.next() {
        if text[at..].starts_with(quote) {
            return at + quote.len();
        } else if letter == '\n' && quote.len() == 1 {
            return at;
        } else if letter == '\\' && quote.starts_with('"') {
            letters.next();
        }
    }
    text.len()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bare_values_are_quoted_and_nothing_else_is_touched() {
        let original = "[map.names]\n0304 = \"Kiev 0305\" # 0306\nriver = [0304/0305,\n  K2314, 12]\nhex = “0304”\n";
        let repaired = Repaired::new(original);
        assert_eq!(
            repaired.text,
            "[map.names]\n0304 = \"Kiev 0305\" # 0306\nriver = ['0304/0305',\n  'K2314', 12]\nhex = '0304'\n"
        );
        assert_eq!(repaired.original(repaired.text.find("12]").unwrap()), original.find("12]").unwrap());
    }
}
