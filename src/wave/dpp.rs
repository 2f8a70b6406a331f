//! Fixed moves between lanes, in each generation's own instructions.

use super::Wave;
use crate::llvm::{self, Opcode, Value};
use crate::target::Dpp;

/// DPP works on rows of this many lanes.
pub const ROW: u32 = 16;

/// Where each lane reads from.
#[derive(Clone, Copy)]
enum Control {
    /// The lane of its quad whose number is its own, xor this.
    QuadXor(u32),
    RowShiftUp(u32),
    RowRotateUp(u32),
    RowXor(u32),
    HalfRowMirror,
    WaveShiftUp,
    /// The last lane of the row before.
    Broadcast15,
    /// Lane 31.
    Broadcast31,
}

impl Control {
    fn code(self) -> u32 {
        match self {
            Self::QuadXor(bits) => (0..4).map(|lane| (lane ^ bits) << (2 * lane)).sum(),
            Self::RowShiftUp(lanes) => 0x110 + lanes,
            Self::RowRotateUp(lanes) => 0x120 + lanes,
            Self::WaveShiftUp => 0x138,
            Self::HalfRowMirror => 0x141,
            Self::Broadcast15 => 0x142,
            Self::Broadcast31 => 0x143,
            Self::RowXor(bits) => 0x160 + bits,
        }
    }
}

const ALL_ROWS: u32 = 0b1111;
const ODD_ROWS: u32 = 0b1010;
const UPPER_ROWS: u32 = 0b1100;

/// `ds_swizzle` in bit mode: keep the five bits of the lane number, and flip the highest.
const SWIZZLE_XOR_16: u32 = 0x1f | (16 << 10);

impl Wave<'_> {
    /// Lanes outside `rows`, and those without an active source, get `filler`, or else zero. The
    /// back end folds the move into its user if that is zero, or an integer identity of the user.
    fn dpp(self, value: Value, control: Control, rows: u32, filler: Option<Value>) -> Value {
        let build = self.build;
        let filler = filler.map(|filler| self.words(filler));
        self.per_word("llvm.amdgcn.update.dpp", value, |index, word| {
            let filler = filler.as_ref().map(|words| words[index]);
            let zeroes =
                rows == ALL_ROWS && filler.is_none_or(|filler| filler.unsigned() == Some(0));
            let old = filler.filter(|_| !zeroes).unwrap_or(word.ty().poison());
            vec![
                old,
                word,
                build.i32(control.code()),
                build.i32(rows),
                build.i32(0xf),
                build.bool(zeroes),
            ]
        })
    }

    /// Each lane reads the other row of its pair of rows, at the place that `places` lists for it
    /// in four bits. An inactive lane reads as zero.
    fn other_row(self, value: Value, places: u64) -> Value {
        let build = self.build;
        let [low, high] = [places as u32, (places >> 32) as u32].map(|half| build.i32(half));
        let (fetches_inactive, zeroes) = (build.bool(false), build.bool(true));
        let moved = self.per_word("llvm.amdgcn.permlanex16", value, |_, word| {
            vec![
                word.ty().poison(),
                word,
                low,
                high,
                fetches_inactive,
                zeroes,
            ]
        });
        // A DPP move stays where it is, and mostly fuses with its user.
        if llvm::SINKS_PERMLANE {
            self.dpp(moved, Control::QuadXor(0), ALL_ROWS, None)
        } else {
            moved
        }
    }

    /// The value from `distance` lanes earlier in the row.
    pub(super) fn row_shift(self, value: Value, distance: u32, filler: Option<Value>) -> Value {
        self.dpp(value, Control::RowShiftUp(distance), ALL_ROWS, filler)
    }

    /// The value of the lane before, as far as the target's shift reaches; otherwise zero.
    pub(super) fn previous(self, value: Value) -> Value {
        match self.target.dpp {
            Dpp::AcrossRows => self.dpp(value, Control::WaveShiftUp, ALL_ROWS, None),
            _ => self.row_shift(value, 1, None),
        }
    }

    /// The value of the lane before, if it is active and in the same aligned group of `reach` lanes,
    /// which is at most 32 beyond the target's shift.
    pub(super) fn previous_within(self, value: Value, reach: u32) -> Value {
        if reach <= self.target.shift_reach() {
            return self.previous(value);
        }
        self.dpp(
            value,
            Control::RowShiftUp(1),
            ALL_ROWS,
            Some(self.other_row(value, u64::MAX)),
        )
    }

    /// The value from half a row away.
    pub(super) fn opposite(self, value: Value) -> Value {
        self.dpp(value, Control::RowRotateUp(ROW / 2), ALL_ROWS, None)
    }

    /// The value of the lane before, throughout a full wave.
    pub(super) fn wave_shift(self, value: Value) -> Value {
        let reach = self.target.run_reach(false, true);
        let starts = (0..self.target.lanes).step_by(reach as usize).skip(1);
        starts.fold(self.previous_within(value, reach), |shifted, lane| {
            self.write_lane(
                shifted,
                self.build.i32(lane),
                self.read_lane(value, self.build.i32(lane - 1)),
            )
        })
    }

    /// One step of a butterfly over the lane-number bits of `span`, taken from the lowest up: the
    /// value of a lane that differs in `bit`, agrees below it, and may differ in later steps' bits.
    /// Where `span` ends at 8 lanes, only the earlier steps must have left their lanes alike.
    pub(super) fn exchange(self, value: Value, bit: u32, span: u32) -> Value {
        let build = self.build;
        let control = match (1 << bit, self.target.dpp) {
            (flip @ (1 | 2), _) => Control::QuadXor(flip),
            (flip @ (4 | 8), Dpp::WithinRows) => Control::RowXor(flip),
            (4, _) if span & 8 == 0 => Control::HalfRowMirror,
            (flip @ (4 | 8), _) => Control::RowRotateUp(flip),
            (ROW, Dpp::WithinRows) => return self.other_row(value, 0xfedc_ba98_7654_3210),
            (ROW, _) => {
                return self.per_word("llvm.amdgcn.ds.swizzle", value, |_, word| {
                    vec![word, build.i32(SWIZZLE_XOR_16)]
                });
            }
            // Not `permlane64`, which the back end sinks into branches where its source lanes are off.
            (flip, _) => {
                return self.gather(
                    value,
                    build.binary_with(Opcode::Xor, self.lane(), flip.into()),
                );
            }
        };
        self.dpp(value, control, ALL_ROWS, None)
    }

    /// For a scan: in odd rows the last value of the row before, and elsewhere `filler`.
    pub(super) fn row_carry(self, value: Value, filler: Value) -> Value {
        match self.target.dpp {
            Dpp::AcrossRows => self.dpp(value, Control::Broadcast15, ODD_ROWS, Some(filler)),
            _ => self.dpp(
                self.other_row(value, u64::MAX),
                Control::QuadXor(0),
                ODD_ROWS,
                Some(filler),
            ),
        }
    }

    /// For a scan of 64 lanes: in the upper half the value of lane 31, and elsewhere `filler`.
    pub(super) fn half_carry(self, value: Value, filler: Value) -> Value {
        match self.target.dpp {
            Dpp::AcrossRows => self.dpp(value, Control::Broadcast31, UPPER_ROWS, Some(filler)),
            _ => self.dpp(
                self.read_lane(value, self.build.i32(31)),
                Control::QuadXor(0),
                UPPER_ROWS,
                Some(filler),
            ),
        }
    }

    /// Folds the rows of a full wave, each of which holds one value in all its lanes. Where DPP
    /// crosses rows the last lane gets the total; elsewhere every lane gets that of its 32.
    pub(super) fn fold_rows(self, value: Value, combine: impl Fn(Value, Value) -> Value) -> Value {
        if self.target.dpp == Dpp::AcrossRows {
            // Only the last lane matters, so the others need no filler.
            let step = |value, control| combine(self.dpp(value, control, ALL_ROWS, None), value);
            return [Control::Broadcast15, Control::Broadcast31]
                .into_iter()
                .fold(value, step);
        }
        // Any place will do. The back end would share a zero with the flag of an enclosing `if_else`,
        // and then keep that flag.
        combine(self.other_row(value, 1 << 32 | 1), value)
    }
}
