//! The options of the atomic pass, and their text: `strategy=dpp;fp=exact;volatile=keep`.

use std::fmt::{self, Display};
use std::str::FromStr;

use anyhow::{Error, Result, anyhow, bail};

/// Declares the values of one option with their spellings. The first is the default.
macro_rules! choices {
    ($(#[$doc:meta])* $name:ident { $($(#[$about:meta])* $choice:ident = $text:literal,)+ }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
        pub enum $name {
            #[default]
            $($(#[$about])* $choice,)+
        }

        impl FromStr for $name {
            type Err = Error;

            fn from_str(text: &str) -> Result<Self> {
                match text.to_ascii_lowercase().as_str() {
                    $($text => Ok(Self::$choice),)+
                    _ => bail!("the choices are {}", [$($text),+].join(", ")),
                }
            }
        }

        impl Display for $name {
            fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                formatter.write_str(match self {
                    $(Self::$choice => $text,)+
                })
            }
        }
    };
}

choices! {
    /// How values that differ between lanes are combined.
    Strategy {
        /// Whatever is cheapest at each site.
        Auto = "auto",
        /// Data-parallel primitives, where the target has them.
        Dpp = "dpp",
        /// A loop over the active lanes.
        Iterative = "iterative",
        /// No atomic is rewritten.
        None = "none",
    }
}

choices! {
    /// Which floating-point sums may be regrouped.
    Fp {
        /// Those of the lanes of one instruction that hit the same address.
        Lanes = "lanes",
        /// None.
        Exact = "exact",
        /// Also one thread's own successive atomics.
        Fast = "fast",
    }
}

choices! {
    /// What happens to volatile atomics.
    Volatile {
        /// The lanes of one at a uniform address become one volatile atomic.
        Combine = "combine",
        /// They are left alone.
        Keep = "keep",
    }
}

/// Everything that a user can ask of the atomic pass.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Options {
    pub strategy: Strategy,
    pub fp: Fp,
    pub volatile: Volatile,
}

impl FromStr for Options {
    type Err = Error;

    /// Case and spaces do not matter, and the last setting of an option wins.
    fn from_str(text: &str) -> Result<Self> {
        let mut options = Self::default();
        for setting in text.split(';').filter(|part| !part.trim().is_empty()) {
            let (name, value) = setting.split_once('=').unwrap_or((setting, ""));
            let (name, value) = (name.trim(), value.trim());
            let invalid = |choices: Error| anyhow!("invalid value '{value}' for {name}; {choices}");
            match name.to_ascii_lowercase().as_str() {
                "strategy" => options.strategy = value.parse().map_err(invalid)?,
                "fp" => options.fp = value.parse().map_err(invalid)?,
                "volatile" => options.volatile = value.parse().map_err(invalid)?,
                _ => bail!("unknown option '{name}'; the options are strategy, fp, volatile"),
            }
        }
        Ok(options)
    }
}

impl Display for Options {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            formatter,
            "strategy={};fp={};volatile={}",
            self.strategy, self.fp, self.volatile
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn normalized(text: &str) -> String {
        text.parse::<Options>()
            .map_or_else(|error| error.to_string(), |options| options.to_string())
    }

    #[test]
    fn no_text_gives_the_defaults() {
        assert_eq!(normalized(""), "strategy=auto;fp=lanes;volatile=combine");
    }

    #[test]
    fn case_spaces_and_order_do_not_matter() {
        assert_eq!(
            normalized(" Volatile = KEEP ;; fp=Exact; strategy=DPP; "),
            "strategy=dpp;fp=exact;volatile=keep"
        );
    }

    #[test]
    fn the_last_setting_wins() {
        assert_eq!(normalized("fp=exact;fp=fast"), normalized("fp=fast"));
    }

    #[test]
    fn errors_name_the_mistake_and_the_choices() {
        assert_eq!(
            normalized("fp=loose"),
            "invalid value 'loose' for fp; the choices are lanes, exact, fast"
        );
        assert_eq!(
            normalized("volatile"),
            "invalid value '' for volatile; the choices are combine, keep"
        );
        assert_eq!(
            normalized("dpp"),
            "unknown option 'dpp'; the options are strategy, fp, volatile"
        );
    }
}
