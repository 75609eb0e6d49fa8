//! The overrun table in force: ezoc's four columns, under whatever the players have typed in.

use std::collections::BTreeMap;

use super::{Cited, OverrunResult, Rules};

/// A column of the table, used from `odds` to 1 upwards.
#[derive(Clone, Debug)]
pub struct OddsColumn {
    pub odds: u32,
    /// By the roll, once modified. It is never empty.
    pub results: BTreeMap<i8, Cited<OverrunResult>>,
}

impl OddsColumn {
    /// A roll that has no row of its own takes the one before it, or else the first.
    pub fn result(&self, roll: i32) -> Cited<OverrunResult> {
        let reached = self.results.iter().rfind(|&(&row, _)| i32::from(row) <= roll);
        reached.or(self.results.first_key_value()).map(|(_, &result)| result).unwrap_or_default()
    }
}

impl Rules {
    /// Lowest odds first. There is always one.
    pub fn overrun_columns(&self) -> Vec<OddsColumn> {
        let mut named = BTreeMap::<u32, BTreeMap<_, _>>::new();
        for column in &self.overrun_table {
            let cited = column.results.map(|value| Cited { value, rule: column.results.rule });
            named.insert(*column.odds, (1..).zip(cited).collect());
        }
        let mut columns = named.clone();
        for (&(odds, roll), &cell) in &self.typed_overruns {
            // A new column starts as the one that served its odds, so that one cell never stands for ten.
            let served = || named.range(..=odds).next_back().or(named.first_key_value());
            let column =
                columns.entry(odds).or_insert_with(|| served().map(|(_, own)| own.clone()).unwrap_or_default());
            match cell {
                Some(result) => column.insert(roll, result),
                None => column.remove(&roll),
            };
        }
        columns.retain(|_, results| !results.is_empty());
        let columns = if columns.is_empty() { named } else { columns };
        columns.into_iter().map(|(odds, results)| OddsColumn { odds, results }).collect()
    }
}
