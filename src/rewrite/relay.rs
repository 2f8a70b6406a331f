//! Hands each wave's totals to one thread of the workgroup, through LDS. Compare-and-swap loops
//! on one address make each other fail, so fewer of them do far less work.
//!
//! ```text
//! entry:    count = 0; barrier
//! atomic:   ticket = count++
//!           if (ticket < waves) records[ticket] = values else atomic(values)
//! return:   barrier
//!           if (ticket == 0) atomic(records[0], records[1], ...)
//! ```
//!
//! Usually one lane of each wave takes a ticket. The last atomic applies the records in turn, so it
//! rounds as they would have.

use super::Carried;
use super::frame::{Frame, Task};
use crate::facts::relay::{LDS_SIZE, Relay};
use crate::llvm::{Builder, IntPredicate, Opcode, Type, Value};
use crate::site::{COMBINED, LDS_SPACE};

const SCOPE: &str = "workgroup";

/// The bytes of a value in a record.
const FIELD: u32 = 8;
/// Addresses in LDS, of which the kernel had none. Neither is 0, which IR spells as null.
const COUNT: u32 = 4;
const RECORDS: u32 = 8;

/// A relay, with the variable that holds each thread's ticket.
#[derive(Clone, Copy)]
pub(super) struct Mailbox<'a> {
    relay: &'a Relay,
    pub ticket: Value,
}

impl<'a> Mailbox<'a> {
    pub fn open(build: &Builder, relay: &'a Relay) -> Self {
        let ticket = build.variable(build.int_type(32));
        build.after(ticket, || {
            build.write(ticket, build.i32(u32::MAX));
            build.store_unordered(lds(build, COUNT), build.i32(0));
            barrier(build);
        });
        Self { relay, ticket }
    }
}

fn lds(build: &Builder, address: u32) -> Value {
    let pointer = build.pointer_type(LDS_SPACE);
    build.cast(Opcode::IntToPtr, build.i32(address), pointer)
}

fn barrier(build: &Builder) {
    build.release_fence(SCOPE);
    build.procedure("llvm.amdgcn.s.barrier", &[]);
    build.acquire_fence(SCOPE);
}

impl Frame<'_> {
    fn record_bytes(&self) -> u32 {
        FIELD * self.tasks.len() as u32
    }

    fn field(&self, record: Value, task: u32) -> Value {
        let build = self.wave.build;
        let bytes = build.binary_with(Opcode::Mul, record, self.record_bytes().into());
        build.offset(lds(build, RECORDS + FIELD * task), bytes)
    }

    /// Records a value for each task, or runs `directly` in the lanes that find no room. Those write
    /// a spare record, which takes no branch.
    pub(super) fn post(
        &self,
        mailbox: Mailbox,
        values: &[Value],
        directly: impl FnOnce() -> Vec<Value>,
    ) {
        let (wave, build) = (self.wave, self.wave.build);
        let ticket = build.atomic_increment(wave.disguise(lds(build, COUNT)));
        ticket.mark(COMBINED);
        build.write(mailbox.ticket, ticket);
        let room = build.i32(mailbox.relay.waves);
        let record = build.intrinsic("llvm.umin", room.ty(), &[ticket, room]);
        for (task, &value) in (0..).zip(values) {
            build.store_unordered(self.field(record, task), self.bits(value));
        }
        build.rarely(
            build.compare(IntPredicate::UGE, ticket, room),
            directly,
            &[],
        );
    }

    /// Performs what was posted, at the kernel's end.
    pub(super) fn deliver(&self, mailbox: Mailbox) {
        let (build, relay) = (self.wave.build, mailbox.relay);
        let bytes = RECORDS + (relay.waves + 1) * self.record_bytes();
        let function = build.function();
        function.add_string_attribute(LDS_SIZE, &bytes.to_string());
        function.set_attribute("memory", false);
        build.seek(relay.exit);
        barrier(build);
        let deliver = || {
            let posted = build.load(build.int_type(32), lds(build, COUNT));
            let records =
                build.intrinsic("llvm.umin", posted.ty(), &[posted, build.i32(relay.waves)]);
            let mut carried = Carried::default();
            carried.bring(build, &relay.addresses, |value| value);
            for (index, task) in (0..).zip(&self.tasks) {
                self.deliver_one(task, index, carried.get(task.address[0]), records);
            }
            Vec::new()
        };
        let is_first = build.compare_with(IntPredicate::EQ, build.read(mailbox.ticket), 0);
        build.if_then(is_first, deliver, Type::poison);
    }

    fn deliver_one(&self, task: &Task, index: u32, address: Value, records: Value) {
        let (build, math, ty) = (self.wave.build, task.math, task.value.ty());
        let word = build.int_type(task.member.site.number.bits());
        let term = |record| {
            let value = build.load(word, self.field(record, index));
            math.term(build.cast(Opcode::BitCast, value, ty))
        };
        // The first record is read once, so that a workgroup of one wave retries without reading LDS.
        let first = term(build.i32(0));
        let with_the_rest = |start: Value, step: &dyn Fn(Value, Value) -> Value| {
            let rest = || {
                let [_, sum] = build.repeat([build.i32(1), start], |[record, sum]| {
                    let next = build.binary_with(Opcode::Add, record, 1);
                    let more = build.compare(IntPredicate::ULT, next, records);
                    ([next, step(sum, term(record))], more)
                });
                vec![sum]
            };
            let several = build.compare_with(IntPredicate::UGT, records, 1);
            build.instead_if(several, rest, &[start])[0]
        };
        if !task.member.guards_overflow {
            let total = with_the_rest(first, &|sum, term| math.combine(sum, term));
            self.issue(task, &[address], math.operand(total));
            return;
        }
        let model = task.member.site.instruction;
        build.repeat([build.load_like(model, word, address)], |[expected]| {
            let old = build.cast(Opcode::BitCast, expected, ty);
            let new = self.bits(with_the_rest(math.apply(old, first), &|old, term| {
                math.apply(old, term)
            }));
            let (attempt, found) = build.compare_and_swap_like(model, address, expected, new);
            attempt.mark(COMBINED);
            ([found], build.compare(IntPredicate::NE, found, expected))
        });
    }

    fn bits(&self, value: Value) -> Value {
        let build = self.wave.build;
        let bits = value.ty().register_bits().expect("an operand is a number");
        build.cast(Opcode::BitCast, value, build.int_type(bits))
    }
}
