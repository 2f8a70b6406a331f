//! The CPU time and the memory that processes take.

use std::io::read_to_string;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use harness::Tool;
use wait4::Wait4;

#[derive(Clone, Default)]
pub struct Usage {
    /// User and system time, which a busy machine disturbs less than time on the clock.
    pub seconds: f64,
    pub peak_bytes: u64,
    /// What the processes wrote to standard error.
    pub messages: String,
}

impl Usage {
    /// The usage of two things done one after the other.
    pub fn then(self, next: Self) -> Self {
        Self {
            seconds: self.seconds + next.seconds,
            peak_bytes: self.peak_bytes.max(next.peak_bytes),
            messages: self.messages + &next.messages,
        }
    }
}

/// Runs the tools one after another. `None` means that one of them ran out of time.
pub fn run(tools: &[Tool], timeout: u32) -> Result<Option<Usage>> {
    let mut usage = Usage::default();
    for tool in tools {
        let mut child = Command::new("sh")
            .args(["-c", &format!("ulimit -t {timeout}; exec {tool}")])
            .stdin(Stdio::null())
            .stdout(Stdio::null())
            .stderr(Stdio::piped())
            .spawn()?;
        let messages = read_to_string(child.stderr.take().context("no pipe")?)?;
        let ended = child.wait4()?;
        let seconds = (ended.rusage.utime + ended.rusage.stime).as_secs_f64();
        // The limit is kept in clock ticks, so it can strike a little early.
        if !ended.status.success() && seconds > 0.9 * f64::from(timeout) {
            return Ok(None);
        }
        ensure!(
            ended.status.success(),
            "`{tool}` failed ({}):\n{messages}",
            ended.status
        );
        usage = usage.then(Usage {
            seconds,
            peak_bytes: ended.rusage.maxrss,
            messages,
        });
    }
    Ok(Some(usage))
}

/// The CPU seconds that `-time-passes` reports for the passes with a word in their names.
pub fn seconds_in_pass(report: &str, word: &str) -> f64 {
    let seconds = |line: &str| -> Option<f64> {
        // Each column is `1.23 ( 4.5%)`. User and system time together come just before the last.
        let columns: Vec<_> = line.split("%)").collect();
        let column = columns.iter().nth_back(2).or(columns.first())?;
        column.split_whitespace().next()?.parse().ok()
    };
    report
        .lines()
        .filter(|line| line.contains(word))
        .filter_map(seconds)
        .sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_a_pass_with_or_without_system_time() {
        let report = "  0.25 ( 50.0%)  0.25 (100.0%)  0.50 ( 66.7%)  0.90 ( 70.0%)  OurPass\n\
              0.25 ( 50.0%)  0.25 ( 33.3%)  0.30 ( 30.0%)  OurPass\n\
              4.00 ( 50.0%)  4.00 ( 33.3%)  4.00 ( 30.0%)  VerifierPass\n";
        assert_eq!(seconds_in_pass(report, "OurPass"), 0.75);
    }

    #[test]
    fn a_failure_is_an_error_and_a_timeout_is_not() {
        let shell = |script| [Tool::new("sh").args(["-c", script])];
        assert!(run(&shell("exit 1"), 5).is_err());
        assert!(run(&shell("while :; do :; done"), 1).unwrap().is_none());
    }
}
