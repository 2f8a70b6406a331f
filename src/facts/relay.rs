//! Finds the atomics that one thread could perform for its whole workgroup, as the kernel ends.

use super::Survey;
use super::activity::workgroup_limit;
use super::motion::{Carry, Crossing, crossing, following, is_pure, recompute};
use super::neighbours::{Cluster, Member};
use crate::llvm::{Convention, Opcode, Value};
use crate::plan::{Price, Spread};
use crate::site::{LDS_SPACE, Memory};

/// The attribute by which a kernel reserves LDS from address 0.
pub const LDS_SIZE: &std::ffi::CStr = c"amdgpu-lds-size";

const CONSTANT_SPACE: u32 = 4;
const LARGEST_WORKGROUP: u64 = 1024;
/// Keeps the LDS near 2 KB, so that it does not limit how many workgroups a GPU holds.
const MAX_MEMBERS: usize = 8;
const DEPTH: u32 = 8;

/// Intrinsics that have one value throughout a workgroup.
const LAUNCH_VALUES: [&str; 6] = [
    "llvm.amdgcn.workgroup.id.x",
    "llvm.amdgcn.workgroup.id.y",
    "llvm.amdgcn.workgroup.id.z",
    "llvm.amdgcn.kernarg.segment.ptr",
    "llvm.amdgcn.implicitarg.ptr",
    "llvm.amdgcn.dispatch.ptr",
];

pub struct Relay {
    /// The kernel's only return, which every thread reaches.
    pub exit: Value,
    /// The most waves that a workgroup has.
    pub waves: u32,
    /// Computes the cluster's addresses again.
    pub addresses: Vec<Carry>,
}

impl Survey<'_> {
    /// How to relay `cluster`, if that is safe and would spare a compare-and-swap loop its rivals.
    pub fn relay(&self, cluster: &Cluster) -> Option<Relay> {
        let members = &cluster.members;
        let loops = |member: &Member| member.price == Price::CasLoop;
        let fits = |member: &Member| {
            let site = &member.site;
            site.is_movable()
                && site.operator.commutes()
                && matches!(site.memory, Memory::Global | Memory::Flat)
                && site.instruction.opcode() == Opcode::AtomicRmw
                && site.is_aligned()
                && !member.maybe_private
                && (loops(member) || !member.guards_overflow)
        };
        let suitable = cluster.spread == Spread::Uniform
            && members.len() <= MAX_MEMBERS
            && members.iter().any(loops)
            && members.iter().all(fits)
            && self.function.loop_of(cluster.anchor.parent()).is_none();
        if !suitable {
            return None;
        }
        let threads = workgroup_limit(self.function).unwrap_or(LARGEST_WORKGROUP);
        let waves = (threads.min(LARGEST_WORKGROUP) as u32).div_ceil(self.target.lanes);
        let exit = (*self.quiet_exit.get_or_init(|| self.quiet_exit()))?;
        let mut addresses = Vec::new();
        let is_shared = |member: &Member| {
            let address = member.site.instruction.operand(0);
            recompute(
                address,
                &|_| false,
                agrees_in_workgroup,
                DEPTH,
                &mut addresses,
            )
        };
        let may_pass = |later: Value| {
            crossing(later) == Crossing::Free || {
                let site = self.admit(later).ok();
                !(members.iter()).any(|member| self.conflict(member, later, site.as_ref()))
            }
        };
        let later = || following(cluster.anchor.next().into_iter().collect());
        (waves > 1 && members.iter().all(is_shared) && later().into_iter().all(may_pass)).then_some(
            Relay {
                exit,
                waves,
                addresses,
            },
        )
    }

    /// The only return of a kernel that has no LDS, and in which no thread can wait for another.
    /// Only HSA's runtimes are known to allocate the LDS that a kernel asks for.
    fn quiet_exit(&self) -> Option<Value> {
        let function = self.function;
        let is_quiet = |instruction: Value| {
            crossing(instruction) != Crossing::Never
                && instruction.intrinsic() != "llvm.amdgcn.groupstaticsize"
                && !instruction.operands().any(|input| names_lds(input, DEPTH))
        };
        let suitable = function.convention() == Convention::Kernel
            && !function.is_called()
            && self.target.known
            && function.triple().contains("amdhsa")
            && function.string_attribute(LDS_SIZE).is_none()
            && function.instructions().all(is_quiet)
            && !self.is_irreducible()
            && function
                .blocks()
                .all(|block| self.heads_no_endless_loop(block));
        if !suitable {
            return None;
        }
        let mut exits = function
            .blocks()
            .map(|block| block.terminator())
            .filter(|last| last.opcode() == Opcode::Ret);
        exits.next().filter(|_| exits.next().is_none())
    }
}

fn names_lds(value: Value, depth: u32) -> bool {
    let ty = value.ty();
    let element = ty.elements().map_or(ty, |(element, _)| element);
    let inner = |part| depth == 0 || names_lds(part, depth - 1);
    element.address_space() == Some(LDS_SPACE)
        || (value.is_constant() && !value.is_global() && value.operands().any(inner))
}

/// Whether `instruction` gives all threads of a workgroup one result, if they have the same operands.
fn agrees_in_workgroup(instruction: Value) -> bool {
    match instruction.opcode() {
        Opcode::Call => LAUNCH_VALUES.contains(&instruction.intrinsic()),
        Opcode::Load => instruction.operand(0).ty().address_space() == Some(CONSTANT_SPACE),
        _ => is_pure(instruction),
    }
}
