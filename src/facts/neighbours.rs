//! Gathers the atomics of a block into clusters, which are planned and rewritten as one.
//!
//! The atomics of a cluster have the same key, and all happen where the last one stands. So a
//! cluster stays open only while its atomics may move past each instruction that comes along.

use super::motion::{Carry, Crossing, crossing};
use super::relay::Relay;
use super::{Form, Key, Operand, Survey};
use crate::llvm::{Block, Convention, Opcode, Value};
use crate::operator::Ordering;
use crate::plan::{Activity, Atomic, Mask, Price, Privacy, Spread};
use crate::site::{Memory, Site};

/// Each atomic holds its value in a register until the cluster's end, and a pack needs a lane of
/// one DPP row for each.
const MAX_MEMBERS: usize = 16;
const MAX_OPEN_CLUSTERS: usize = 4;

pub struct Member {
    pub site: Site,
    /// Later atomics on the same address, whose values join this one's.
    pub merged: Vec<Site>,
    pub operand: Operand,
    pub forms: Vec<Form>,
    pub price: Price,
    pub used: bool,
    pub maybe_private: bool,
    /// If the sum of a group is not finite, its lanes must do their own atomics.
    pub guards_overflow: bool,
}

impl Member {
    pub fn atomic(&self) -> Atomic {
        let Site {
            operator,
            number,
            volatile,
            ..
        } = self.site;
        Atomic {
            operator,
            number,
            volatile,
            price: self.price,
            values: self.operand.values(),
            used: self.used,
        }
    }
}

/// The block after a cluster's own, where more lanes are active.
pub struct Join {
    pub block: Block,
    /// The branch that leads there from the cluster.
    pub branch: Value,
    /// Brings the inputs of all addresses there.
    pub addresses: Vec<Carry>,
}

pub struct Cluster {
    /// In program order.
    pub members: Vec<Member>,
    /// The members that one instruction could issue, in an order in which the packs may happen.
    /// Empty if some member cannot be issued by another lane.
    pub packs: Vec<Vec<usize>>,
    /// The atomic that stands last.
    pub anchor: Value,
    pub spread: Spread,
    pub key: Option<Key>,
    /// The last instructions that compute the addresses from the key, if they serve nothing else.
    pub address_steps: Vec<Value>,
    pub activity: Activity,
    pub fences: Ordering,
    pub join: Option<Join>,
    /// Left to the pass, which allows a function one.
    pub relay: Option<Relay>,
}

impl Cluster {
    fn is_movable(&self) -> bool {
        self.members.iter().all(|member| !member.used)
    }
}

impl Survey<'_> {
    /// Hands the clusters of `block` to `take`, until that returns false. `site_of` tells the
    /// atomics to gather from other instructions.
    pub fn clusters(
        &self,
        block: Block,
        mut site_of: impl FnMut(Value) -> Option<Site>,
        mut take: impl FnMut(Cluster) -> bool,
    ) {
        let (mut open, mut closed): (Vec<Cluster>, Vec<Cluster>) = Default::default();
        for instruction in block.instructions() {
            if !closed.drain(..).map(aligned).all(&mut take) {
                return;
            }
            let newcomer = site_of(instruction).map(|site| self.singleton(site));
            if open.is_empty() && newcomer.is_none() {
                continue;
            }
            let site = newcomer.as_ref().map(|cluster| &cluster.members[0].site);
            let host = newcomer
                .as_ref()
                .and_then(|new| open.iter().position(|cluster| self.welcomes(cluster, new)));
            let host = host.map(|index| open.remove(index));
            closed.extend(open.extract_if(.., |cluster| !self.passes(cluster, instruction, site)));
            let Some(newcomer) = newcomer else { continue };
            let cluster = match host {
                Some(host) => self.absorb(host, newcomer),
                None => newcomer,
            };
            let relaxed = cluster
                .members
                .iter()
                .all(|member| member.site.is_relaxed());
            if relaxed && cluster.key.is_some() {
                &mut open
            } else {
                &mut closed
            }
            .push(cluster);
            if open.len() > MAX_OPEN_CLUSTERS {
                closed.push(open.remove(0));
            }
        }
        let joined = open.into_iter().map(aligned).map(|mut cluster| {
            cluster.join = self.join(&mut cluster, block);
            cluster
        });
        closed.into_iter().map(aligned).chain(joined).all(take);
    }

    fn singleton(&self, site: Site) -> Cluster {
        let (spread, key) = self.address_key(&site);
        let (anchor, activity) = (site.instruction, self.activity_at(&site));
        let packable =
            site.is_movable() && site.operator.commutes() && site.memory != Memory::FatPointer;
        let member = Member {
            merged: Vec::new(),
            operand: self.operand(&site),
            forms: self.forms(&site),
            price: self.price(&site),
            used: site.is_used(),
            maybe_private: site.privacy(self.function) == Privacy::Unknown,
            guards_overflow: !self.regroups_freely(&site),
            site,
        };
        let packs = if packable && spread == Spread::Uniform {
            vec![vec![0]]
        } else {
            Vec::new()
        };
        let mut address_steps = Vec::new();
        if spread != Spread::Uniform {
            // Only a narrow index can become a 32-bit offset in the instruction.
            let is_narrow = key.as_ref().is_some_and(|key| key.unknown_bits() < 32);
            private_steps(anchor, if is_narrow { 3 } else { 1 }, &mut address_steps);
        }
        Cluster {
            fences: self.fences(&member.site),
            address_steps,
            members: vec![member],
            packs,
            anchor,
            spread,
            key,
            activity,
            join: None,
            relay: None,
        }
    }

    /// Whether the single atomic of `new` may join `cluster`.
    fn welcomes(&self, cluster: &Cluster, new: &Cluster) -> bool {
        let member = &new.members[0];
        let keeps_packs = !new.packs.is_empty() || cluster.packs.iter().all(|pack| pack.len() == 1);
        cluster.key == new.key
            && cluster.activity == new.activity
            && member.site.is_relaxed()
            && !reads_result(cluster, new.anchor)
            && keeps_packs
            && (cluster.members.len() < MAX_MEMBERS || self.twin(cluster, member).is_some())
    }

    /// Whether the atomics of `cluster` may happen after `instruction`. One whose result is used
    /// waits only for arithmetic.
    fn passes(&self, cluster: &Cluster, instruction: Value, site: Option<&Site>) -> bool {
        match crossing(instruction) {
            Crossing::Free => cluster.is_movable() || !reads_result(cluster, instruction),
            Crossing::UnlessAliased => {
                cluster.is_movable()
                    && cluster
                        .members
                        .iter()
                        .all(|member| !self.conflict(member, instruction, site))
            }
            Crossing::Never => false,
        }
    }

    pub(super) fn conflict(&self, member: &Member, other: Value, site: Option<&Site>) -> bool {
        !site.is_some_and(|site| self.commute(&member.site, site))
            && self.function.may_alias(member.site.instruction, other)
    }

    /// Whether `new` may happen before `member`, although it stands later.
    fn overtakes(&self, new: &Member, member: &Member) -> bool {
        !member.used && !self.conflict(member, new.site.instruction, Some(&new.site))
    }

    /// The member on the same address that `new` can merge into.
    fn twin(&self, cluster: &Cluster, new: &Member) -> Option<usize> {
        let mergeable = |member: &Member| !member.used && !member.guards_overflow;
        let index = cluster
            .members
            .iter()
            .rposition(|member| member.forms == new.forms && member.site.is_like(&new.site))?;
        let overtaken = cluster
            .members
            .iter()
            .enumerate()
            .filter(|&(other, _)| other != index);
        (mergeable(new) && mergeable(&cluster.members[index]) && { overtaken }
            .all(|(_, member)| self.overtakes(new, member)))
        .then_some(index)
    }

    fn absorb(&self, mut cluster: Cluster, mut new: Cluster) -> Cluster {
        cluster.fences.acquires |= new.fences.acquires;
        let member = new.members.remove(0);
        cluster.anchor = new.anchor;
        cluster.address_steps.append(&mut new.address_steps);
        if let Some(index) = self.twin(&cluster, &member) {
            let twin = &mut cluster.members[index];
            if (twin.operand, member.operand) != (Operand::Uniform, Operand::Uniform) {
                twin.operand = Operand::PerLane;
            }
            twin.merged.push(member.site);
            return cluster;
        }
        if cluster.packs.is_empty() || new.packs.is_empty() {
            cluster.packs.clear();
        } else {
            match self.pack_for(&cluster, &member) {
                Some(pack) => cluster.packs[pack].push(cluster.members.len()),
                None => cluster.packs.push(vec![cluster.members.len()]),
            }
        }
        cluster.members.push(member);
        cluster
    }

    /// The pack whose instruction can issue `new` too, if `new` may overtake all later packs.
    fn pack_for(&self, cluster: &Cluster, new: &Member) -> Option<usize> {
        let site = &new.site;
        let fits = |pack: &Vec<usize>| {
            let other = &cluster.members[pack[0]].site;
            let same_descriptor = |index| {
                site.lane_address.contains(&index)
                    || site.instruction.operand(index) == other.instruction.operand(index)
            };
            other.is_like(site) && site.address.clone().all(same_descriptor)
        };
        let pack = cluster.packs.iter().rposition(fits)?;
        let mut overtaken = cluster.packs[pack + 1..].iter().flatten();
        overtaken
            .all(|&index| self.overtakes(new, &cluster.members[index]))
            .then_some(pack)
    }

    /// Where `cluster`, which may move to the end of `block`, would find the wave whole again.
    fn join(&self, cluster: &mut Cluster, block: Block) -> Option<Join> {
        let function = self.function;
        let [next] = block.successors()[..] else {
            return None;
        };
        let around = function.loop_of(block);
        let suitable = cluster.packs.iter().any(|pack| pack.len() > 1)
            && function.convention() != Convention::PixelShader
            && !self.is_irreducible()
            && function.loop_of(next) == around
            && around.is_none_or(|around| around.header() != next)
            && next.predecessors().len() > 1
            && self.activity(next)
                == Activity {
                    lanes: self.target.lanes,
                    mask: Mask::Solid,
                };
        if !suitable {
            return None;
        }
        // A value that is recomputed there must not come from a loop that lanes leave one by one.
        let available = |value: Value| {
            function.dominates(value.parent(), next)
                && self.sees_through(value, next)
                && self.is_everywhere(value)
        };
        let mut addresses = Vec::new();
        for input in cluster
            .members
            .iter_mut()
            .flat_map(|member| &mut member.forms)
            .flat_map(Form::inputs)
        {
            self.carry(*input, &available, &mut addresses);
        }
        let fetchable = |step: &Carry| !matches!(step, Carry::Fetch(value) if value.ty().register_bits().is_none());
        addresses.iter().all(fetchable).then(|| Join {
            block: next,
            branch: block.terminator(),
            addresses,
        })
    }
}

/// Collects the offsets and extensions that only `user` needs, from its own block.
fn private_steps(user: Value, depth: u32, steps: &mut Vec<Value>) {
    for input in user.operands().filter(|_| depth > 0) {
        let is_step =
            matches!(input.opcode(), Opcode::Gep | Opcode::ZExt) && input.block() == user.block();
        if is_step && input.users().nth(1).is_none() {
            steps.push(input);
            private_steps(input, depth - 1, steps);
        }
    }
}

fn reads_result(cluster: &Cluster, instruction: Value) -> bool {
    let is_result = |operand| {
        cluster
            .members
            .iter()
            .any(|member| member.site.instruction == operand)
    };
    instruction.operands().any(is_result)
}

/// Gives the addresses of each pack one shape.
fn aligned(mut cluster: Cluster) -> Cluster {
    for pack in cluster.packs.iter().filter(|pack| pack.len() > 1) {
        for operand in 0..cluster.members[pack[0]].forms.len() {
            let members = pack.iter().map(|&index| &cluster.members[index]);
            let (mut forms, originals): (Vec<_>, Vec<_>) = members
                .map(|member| {
                    (
                        member.forms[operand],
                        member.site.address_operands()[operand],
                    )
                })
                .unzip();
            Form::align(&mut forms, &originals);
            for (&index, form) in pack.iter().zip(forms) {
                cluster.members[index].forms[operand] = form;
            }
        }
    }
    cluster
}
