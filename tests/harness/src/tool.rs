//! Runs one program to its end.

use crate::{Error, Result};
use std::ffi::{OsStr, OsString};
use std::fmt;
use std::io::{self, Read, Write};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

/// A program that runs for this long is taken to hang.
const PATIENCE: Duration = Duration::from_secs(60);

/// How many lines of a failed program's messages an error quotes.
const QUOTED_LINES: usize = 40;

/// A command line. `Display` writes it as a shell would read it.
#[derive(Clone, Debug)]
pub struct Tool {
    program: OsString,
    args: Vec<OsString>,
    env: Vec<(String, String)>,
}

/// What a program that succeeded wrote.
#[derive(Debug)]
pub struct Output {
    pub stdout: String,
    pub stderr: String,
}

impl Tool {
    pub fn new(program: impl AsRef<OsStr>) -> Tool {
        Tool {
            program: program.as_ref().into(),
            args: Vec::new(),
            env: Vec::new(),
        }
    }

    pub fn arg(mut self, arg: impl AsRef<OsStr>) -> Tool {
        self.args.push(arg.as_ref().into());
        self
    }

    pub fn args(self, args: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Tool {
        args.into_iter().fold(self, Tool::arg)
    }

    pub fn env(mut self, name: &str, value: &str) -> Tool {
        self.env.push((name.into(), value.into()));
        self
    }

    /// Runs the program with no input.
    pub fn run(&self) -> Result<Output> {
        self.pipe("")
    }

    /// Runs the program on `input`. Any status but 0 is an error that quotes its messages.
    pub fn pipe(&self, input: &str) -> Result<Output> {
        let (status, output) = self
            .execute(input)
            .map_err(|cause| Error(format!("cannot run `{self}`: {cause}")))?;
        if status.success() {
            return Ok(output);
        }
        let quoted: Vec<_> = output.stderr.lines().take(QUOTED_LINES).collect();
        let quoted = quoted.join("\n");
        Err(Error(format!("`{self}` failed ({status}):\n{quoted}")))
    }

    fn execute(&self, input: &str) -> io::Result<(ExitStatus, Output)> {
        let mut child = Command::new(&self.program)
            .args(&self.args)
            // Symbolising the stack of a crashed LLVM takes seconds.
            .env("LLVM_DISABLE_SYMBOLIZATION", "1")
            .envs(self.env.iter().cloned())
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()?;
        let mut stdin = child.stdin.take().expect("stdin is piped");
        let stdout = child.stdout.take().expect("stdout is piped");
        let stderr = child.stderr.take().expect("stderr is piped");
        thread::scope(|scope| {
            // A program may exit without reading its input; its status then tells the story.
            scope.spawn(move || stdin.write_all(input.as_bytes()).ok());
            let stderr = scope.spawn(|| read_text(stderr));
            let (closed, wait_for_close) = mpsc::channel();
            scope.spawn(move || closed.send(read_text(stdout)));
            let Ok(stdout) = wait_for_close.recv_timeout(PATIENCE) else {
                child.kill()?;
                child.wait()?;
                return Err(io::Error::other(format!("no end after {PATIENCE:?}")));
            };
            let status = child.wait()?;
            let stderr = stderr.join().expect("reading does not panic")?;
            let stdout = stdout?;
            Ok((status, Output { stdout, stderr }))
        })
    }
}

fn read_text(mut pipe: impl Read) -> io::Result<String> {
    let mut bytes = Vec::new();
    pipe.read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

fn quote(word: &str) -> String {
    let plain = |c: char| c.is_ascii_alphanumeric() || "-_=+./,:".contains(c);
    if !word.is_empty() && word.chars().all(plain) {
        word.into()
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}

impl fmt::Display for Tool {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (name, value) in &self.env {
            write!(f, "{name}={} ", quote(value))?;
        }
        f.write_str(&quote(&self.program.to_string_lossy()))?;
        for arg in &self.args {
            write!(f, " {}", quote(&arg.to_string_lossy()))?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pipes_more_than_a_pipe_holds() {
        let input = "line\n".repeat(100_000);
        assert_eq!(Tool::new("cat").pipe(&input).unwrap().stdout, input);
    }

    #[test]
    fn an_error_gives_the_command_the_status_and_the_messages() {
        let tool = Tool::new("sh").args(["-c", "echo broken >&2; exit 3"]);
        assert_eq!(
            tool.run().unwrap_err().to_string(),
            "`sh -c 'echo broken >&2; exit 3'` failed (exit status: 3):\nbroken"
        );
    }

    #[test]
    fn a_missing_program_is_named() {
        let error = Tool::new("./no-such-program").run().unwrap_err();
        assert!(error.to_string().contains("`./no-such-program`"));
    }
}
