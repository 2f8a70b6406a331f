//! The words of the remarks: how an atomic was rewritten, or why it was not.

/// Declares an enum whose variants are the names of remarks, with a message for each.
macro_rules! remarks {
    ($(#[$doc:meta])* $name:ident { $($variant:ident = $message:literal,)+ }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $name {
            $(#[doc = $message] $variant,)+
        }

        impl $name {
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => stringify!($variant),)+
                }
            }

            pub fn message(self) -> &'static str {
                match self {
                    $(Self::$variant => $message,)+
                }
            }
        }
    };
}

remarks! {
    /// Why an atomic is left alone.
    Reason {
        Disabled = "the strategy is none",
        OptNone = "the function is optnone",
        NoCpu = "the function has no target CPU",
        ConvergenceTokens = "the function uses convergence tokens, or a caller may",
        HelperLanes = "a pixel shader may call the function with helper lanes",
        WholeWaveFunction = "the function runs with every lane switched on",
        Budget = "the function has used up its budget of new regions, so this atomic and those after it stay as they are",
        DebugRecords = "the back end can crash on a rewritten pixel shader that has debug records",
        StaleHelpers = "an atomic and derivatives both follow a write in this pixel shader, and the back end could then let helper lanes act on garbage",
        UniformResult = "LLVM mistakes the result of an atomic in this function for uniform",
        AlreadyCombined = "it has been through this pass before",
        Unreachable = "it is unreachable",
        Operation = "its operation cannot be combined",
        Type = "its type cannot be combined",
        AddressSpace = "its address space is not supported",
        CompareAndSwap = "it is a compare-and-swap, and not a loop that only updates a value",
        Volatile = "it is volatile",
        StrictFp = "it is a float atomic in a strictfp function",
        ExactFp = "regrouping would change its rounding, and fp is exact",
        Private = "its flat pointer may name private memory",
        AddTid = "its buffer descriptor gives each lane its own address",
        FeedsWholeWave = "its result feeds whole-wave mode",
        OnlyReads = "it only reads",
        OneLane = "only one lane of a wave, or of each group that the code has formed, executes it",
        FewLanes = "too few lanes share its address to pay for combining them",
        OwnAddress = "each lane has its own address",
        WideAddress = "too much of its address differs between lanes to compare",
        NoGrouping = "its address differs between lanes, and grouping them needs DPP",
    }
}

remarks! {
    /// How an atomic is rewritten.
    Rewrite {
        Count = "one lane acts for the wave, by counting lanes",
        Reduction = "one lane acts for the wave, after a DPP reduction",
        Scan = "one lane acts for the wave, after a DPP scan",
        Iterative = "one lane acts for the wave, after an iterative scan",
        Chain = "one lane acts for the wave, and each lane receives the value of the one before",
        Relayed = "one lane acts for the wave, and hands its total through LDS to one thread of the workgroup",
        Packed = "reduced together with its neighbours, and issued with them as one instruction",
        Merged = "merged into a neighbour on the same address",
        Accumulated = "accumulated in a register, and performed once after the loop",
        CasLoop = "the compare-and-swap loop became one atomic",
        Segments = "one lane acts for each fixed segment of the wave",
        Matched = "one lane acts for each address, matched by ballots",
        Grouped = "lanes that share an address are grouped, if a probe finds enough of them",
    }
}
