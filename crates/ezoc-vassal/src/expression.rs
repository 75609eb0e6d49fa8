//! The usual BeanShell expressions of a module. What is not understood has no value: nothing is made up.

const DEEPEST: usize = 40;

/// The binary operators, loosest first. Of two that begin alike, the longer comes first.
const OPERATORS: [&[&str]; 6] =
    [&["||"], &["&&"], &["==", "!="], &["<=", ">=", "<", ">"], &["+", "-"], &["*", "/", "%"]];

/// A property's value; `None` if that cannot be known.
pub(crate) type Lookup<'a> = &'a dyn Fn(&str) -> Option<String>;

#[derive(Clone, Debug, PartialEq)]
enum Value {
    Number(i32),
    Flag(bool),
    Text(String),
    Unknown,
}

impl Value {
    /// VASSAL gives a property the type that its text looks like.
    fn of_property(text: Option<String>) -> Self {
        match text {
            None => Self::Unknown,
            Some(text) if let Ok(number) = text.parse() => Self::Number(number),
            Some(text) if let Ok(flag) = text.parse() => Self::Flag(flag),
            Some(text) if text.contains('.') && text.parse::<f32>().is_ok() => Self::Unknown,
            Some(text) => Self::Text(text),
        }
    }

    fn text(&self) -> Option<String> {
        match self {
            Self::Number(number) => Some(number.to_string()),
            Self::Flag(flag) => Some(flag.to_string()),
            Self::Text(text) => Some(text.clone()),
            Self::Unknown => None,
        }
    }

    fn choose(self, when_true: Self, when_false: Self) -> Self {
        match self {
            Self::Flag(true) => when_true,
            Self::Flag(false) => when_false,
            _ => Self::Unknown,
        }
    }
}

fn on_numbers(operator: &str, left: i32, right: i32) -> Option<Value> {
    Some(match operator {
        "+" => Value::Number(left.checked_add(right)?),
        "-" => Value::Number(left.checked_sub(right)?),
        "*" => Value::Number(left.checked_mul(right)?),
        "/" => Value::Number(left.checked_div(right)?),
        "%" => Value::Number(left.checked_rem(right)?),
        "<" => Value::Flag(left < right),
        "<=" => Value::Flag(left <= right),
        ">" => Value::Flag(left > right),
        ">=" => Value::Flag(left >= right),
        "==" => Value::Flag(left == right),
        "!=" => Value::Flag(left != right),
        _ => return None,
    })
}

fn binary(operator: &str, left: &Value, right: &Value) -> Option<Value> {
    use Value::{Flag, Number, Text};
    match (operator, left, right) {
        ("||", Flag(true), _) | ("||", _, Flag(true)) => Some(Flag(true)),
        ("&&", Flag(false), _) | ("&&", _, Flag(false)) => Some(Flag(false)),
        ("||" | "&&", Flag(_), Flag(_)) => Some(right.clone()),
        (_, Number(left), Number(right)) => on_numbers(operator, *left, *right),
        // Whether an empty property equals 0 or false is not the same in every release.
        (_, Text(text), Number(0) | Flag(false)) | (_, Number(0) | Flag(false), Text(text)) if text.is_empty() => None,
        ("==" | "!=", ..) => Some(Flag((left.text()? == right.text()?) == (operator == "=="))),
        ("+", Text(_), _) | ("+", _, Text(_)) => Some(Text(crate::names::short(&(left.text()? + &right.text()?)))),
        _ => None,
    }
}

fn method(name: &str, owner: &Value, arguments: &[Value]) -> Option<Value> {
    let text = owner.text()?;
    Some(match (name, arguments) {
        ("length", []) => Value::Number(text.chars().count() as i32),
        ("isEmpty", []) => Value::Flag(text.is_empty()),
        ("toString", []) => Value::Text(text),
        ("equals", [other]) => Value::Flag(text == other.text()?),
        ("contains", [part]) => Value::Flag(text.contains(&part.text()?)),
        ("startsWith", [part]) => Value::Flag(text.starts_with(&part.text()?)),
        ("endsWith", [part]) => Value::Flag(text.ends_with(&part.text()?)),
        _ => return None,
    })
}

/// Works an expression out as it reads it. Its methods give `None` where the text is not understood.
struct Evaluator<'a> {
    rest: &'a str,
    lookup: Lookup<'a>,
    depth: usize,
}

impl<'a> Evaluator<'a> {
    fn eat(&mut self, token: &str) -> bool {
        let after = self.rest.trim_start().strip_prefix(token);
        self.rest = after.unwrap_or(self.rest);
        after.is_some()
    }

    fn expect(&mut self, token: &str) -> Option<()> {
        self.eat(token).then_some(())
    }

    fn word(&mut self) -> &'a str {
        let text = self.rest.trim_start();
        let end = text.find(|sign: char| !sign.is_alphanumeric() && sign != '_').unwrap_or(text.len());
        self.rest = &text[end..];
        &text[..end]
    }

    fn nested(&mut self, read: fn(&mut Self) -> Option<Value>) -> Option<Value> {
        self.depth += 1;
        let value = if self.depth > DEEPEST { None } else { read(self) };
        self.depth -= 1;
        value
    }

    fn conditional(&mut self) -> Option<Value> {
        let condition = self.operation(0)?;
        if !self.eat("?") {
            return Some(condition);
        }
        let when_true = self.nested(Self::conditional)?;
        self.expect(":")?;
        Some(condition.choose(when_true, self.nested(Self::conditional)?))
    }

    fn operation(&mut self, tightness: usize) -> Option<Value> {
        let Some(operators) = OPERATORS.get(tightness) else { return self.unary() };
        let mut left = self.operation(tightness + 1)?;
        while let Some(operator) = operators.iter().find(|operator| self.eat(operator)) {
            let right = self.operation(tightness + 1)?;
            left = binary(operator, &left, &right).unwrap_or(Value::Unknown);
        }
        Some(left)
    }

    fn unary(&mut self) -> Option<Value> {
        if self.eat("!") {
            return Some(self.nested(Self::unary)?.choose(Value::Flag(false), Value::Flag(true)));
        }
        if self.eat("-") {
            return Some(binary("-", &Value::Number(0), &self.nested(Self::unary)?).unwrap_or(Value::Unknown));
        }
        let mut value = self.primary()?;
        while self.eat(".") {
            let name = self.word();
            self.expect("(")?;
            value = method(name, &value, &self.arguments()?).unwrap_or(Value::Unknown);
        }
        Some(value)
    }

    fn primary(&mut self) -> Option<Value> {
        if self.eat("(") {
            let value = self.nested(Self::conditional)?;
            return self.expect(")").map(|()| value);
        }
        if self.eat("\"") {
            let (text, rest) = self.rest.split_once('"').filter(|(text, _)| !text.contains('\\'))?;
            self.rest = rest;
            return Some(Value::Text(text.to_owned()));
        }
        self.eat("Math.");
        match self.word() {
            "" => None,
            word if let Ok(number) = word.parse() => Some(Value::Number(number)),
            word if let Ok(flag) = word.parse() => Some(Value::Flag(flag)),
            "null" => Some(Value::Unknown),
            word if self.eat("(") => self.arguments().map(|arguments| self.function(word, &arguments)),
            word => Some(Value::of_property((self.lookup)(word))),
        }
    }

    /// From after the opening bracket.
    fn arguments(&mut self) -> Option<Vec<Value>> {
        let mut arguments = Vec::new();
        while !self.eat(")") {
            arguments.push(self.nested(Self::conditional)?);
            self.eat(",");
        }
        Some(arguments)
    }

    fn function(&self, name: &str, arguments: &[Value]) -> Value {
        match (name, arguments) {
            ("GetProperty", [Value::Text(name)]) => Value::of_property((self.lookup)(name)),
            ("If", [condition, first, second]) => condition.clone().choose(first.clone(), second.clone()),
            ("min", &[Value::Number(first), Value::Number(second)]) => Value::Number(first.min(second)),
            ("max", &[Value::Number(first), Value::Number(second)]) => Value::Number(first.max(second)),
            ("abs", &[Value::Number(number)]) => Value::Number(number.saturating_abs()),
            _ => Value::Unknown,
        }
    }
}

/// A format with each `$name$` filled in or, if it is in braces, the value of the expression that this makes.
pub(crate) fn evaluate(format: &str, lookup: Lookup<'_>) -> Option<String> {
    let mut filled = String::new();
    for (at, part) in format.split('$').enumerate() {
        filled += &if at % 2 == 0 { part.to_owned() } else { lookup(part)? };
    }
    let Some(script) = filled.trim().strip_prefix('{').and_then(|rest| rest.strip_suffix('}')) else {
        return Some(filled);
    };
    let mut evaluator = Evaluator { rest: script, lookup, depth: 0 };
    evaluator.conditional().filter(|_| evaluator.rest.trim().is_empty())?.text()
}

#[cfg(test)]
mod tests {
    fn value(format: &str) -> Option<String> {
        let known = [("Out", "1"), ("Cut", "true"), ("Side", "Axis"), ("Step Loss", "2"), ("Blank", "")];
        let lookup = |name: &str| known.iter().find(|pair| pair.0 == name).map(|pair| pair.1.to_owned());
        super::evaluate(format, &lookup)
    }

    #[test]
    fn the_usual_expressions_are_worked_out() {
        let cases = [
            ("{1 + Out * 3 - 7 % 4}", "1"),
            ("{Cut ? 2 : 1}", "2"),
            ("{!Cut ? 1 : Out >= 1 && Side != \"Soviet\" ? 2 : 3}", "2"),
            ("{Cut == \"true\" ? -Out : 0}", "-1"),
            ("{GetProperty(\"Step Loss\") + 1}", "3"),
            ("{If(Side.startsWith(\"Ax\"), Math.max($Step Loss$, 1), 0)}", "2"),
            ("{Blank == 1 || Side == \"Axis\"}", "true"),
            ("{Side + \"-\" + Out}", "Axis-1"),
            ("$Out$-$Step Loss$", "1-2"),
            ("{Cut ? 1 : Mystery}", "1"),
            ("{Mystery || Cut}", "true"),
        ];
        for (format, expected) in cases {
            assert_eq!(value(format).as_deref(), Some(expected), "{format}");
        }
    }

    #[test]
    fn the_rest_have_no_value() {
        let deep = format!("{{{}1{}}}", "(".repeat(999), ")".repeat(999));
        for format in [
            "{Mystery + 1}",
            "{SumStack(\"x\")}",
            "{Side =~ \"A.*\"}",
            "{1 / 0}",
            "{1.5}",
            "{If(}",
            "{Blank == 0}",
            &deep,
        ] {
            assert_eq!(value(format), None, "{format}");
        }
    }
}
