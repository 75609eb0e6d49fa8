//! The shared parts of replies, laid out for a terminal.

use ezoc_words::Words;

use super::{Assumption, Bill, BillStep, Refusal};
use crate::Kind;
use crate::report::Report;

impl Report {
    /// Each unit's sum and steps. Units that pay alike share one table.
    pub fn bills(&mut self, bills: &[Bill], kind: Kind, words: Words) -> &mut Self {
        let width = bills.iter().map(|bill| bill.entitlement.unit.chars().count()).max().unwrap_or(0);
        for alike in bills.chunk_by(|a, b| a.steps == b.steps) {
            self.gap();
            for Bill { entitlement, .. } in alike {
                self.item(&format!("{:width$}  ", entitlement.unit), &entitlement.sum);
            }
            let row = |step: &BillStep| {
                vec![step.hex.clone(), format!("{:>8}", words.cost(kind, step.total)), step.text.clone()]
            };
            self.table("  ", &alike[0].steps.iter().map(row).collect::<Vec<_>>());
        }
        self
    }

    pub fn refusals(&mut self, refusals: &[Refusal]) -> &mut Self {
        self.items("  - ", refusals.iter().map(|refusal| &refusal.text))
    }

    /// Ends the report with what it assumes.
    pub fn close(&mut self, assumes: &[Assumption]) -> String {
        self.gap();
        for assumption in assumes {
            self.line(&assumption.text);
        }
        self.text()
    }
}
