//! Writes a function's odd atomics, and the instructions that the pass must mind beside them.

use crate::dice::Dice;
use crate::emit::{Builder, Unit};
use crate::target::Backend;

/// What the modules of a batch may hold.
#[derive(Clone, Copy)]
pub struct Dialect {
    pub backend: Backend,
    pub shaders: bool,
    /// Types, address spaces and alignments that are valid IR, but that llc cannot compile.
    pub beyond_llc: bool,
    /// Convergence tokens.
    pub tokens: bool,
}

const SHADER_CONVENTIONS: &[&str] = &[
    "amdgpu_ps",
    "amdgpu_ps",
    "amdgpu_cs",
    "amdgpu_vs",
    "amdgpu_gs",
    "amdgpu_gfx",
];
const COMPUTE_CONVENTIONS: &[&str] = &["amdgpu_kernel", "amdgpu_kernel", "amdgpu_kernel", "", ""];

const ATTRIBUTES: &[(u32, &str)] = &[
    (20, ""),
    (8, "mustprogress"),
    (2, "nosync"),
    (2, "minsize"),
    (1, "noinline optnone"),
    (1, "strictfp"),
    (1, "\"amdgpu-flat-work-group-size\"=\"1,1\""),
    (1, "\"amdgpu-no-implicitarg-ptr\" \"amdgpu-no-queue-ptr\""),
];

const INTEGER_OPS: &str =
    "add add add add sub and or xor nand min max umin umax xchg uinc_wrap udec_wrap";
const FLOAT_OPS: &str = "fadd fadd fadd fsub fmin fmax";
const RESOURCE_OPS: &str = "add add sub smin umax and or xor swap inc dec";
const ORDERINGS: &str = "monotonic monotonic monotonic monotonic acquire release acq_rel seq_cst";
const SCOPES: &str = "agent agent agent workgroup wavefront singlethread one-as";

/// One function, as it is being written.
pub struct Writer {
    pub ir: Builder,
    pub dice: Dice,
    /// The `i32` values that this point may use.
    pub numbers: Vec<String>,
    /// Global pointers that this point may use, besides the parameter.
    pub pointers: Vec<String>,
    dialect: Dialect,
    convention: &'static str,
    attributes: &'static str,
    tokens: bool,
}

impl Writer {
    pub fn new(dialect: Dialect, mut dice: Dice) -> Writer {
        let convention = dice.pick(match dialect.shaders {
            true => SHADER_CONVENTIONS,
            false => COMPUTE_CONVENTIONS,
        });
        let attributes = dice.weighted(ATTRIBUTES);
        let tokens = dialect.tokens && dialect.backend.llvm >= 19 && dice.chance(8);
        let mut ir = Builder::new(attributes == "strictfp");
        if tokens {
            let entry = ir.intrinsic("token", "experimental.convergence.entry", &[]);
            ir.effect(entry);
        }
        let thread = match dialect.shaders {
            true => "%thread".into(),
            false => ir.pure_intrinsic("i32", "amdgcn.workitem.id.x", &[]),
        };
        Writer {
            ir,
            dice,
            numbers: vec!["%uniform".into(), thread],
            pointers: Vec::new(),
            dialect,
            convention,
            attributes,
            tokens,
        }
    }

    /// `first` are parameters to put before those that snippets use.
    pub fn finish(self, name: &str, first: &str) -> Unit {
        let inreg = if self.dialect.shaders { "inreg" } else { "" };
        let image = match self.has_images() {
            true => format!("<8 x i32> {inreg} %image,"),
            false => String::new(),
        };
        let convergent = if self.tokens { "convergent" } else { "" };
        let header = format!(
            "define {} void @{name}({first} ptr addrspace(1) noalias {inreg} %global, \
             ptr addrspace(3) {inreg} %lds, ptr addrspace(8) {inreg} %buffer, {image} \
             i32 {inreg} %uniform, i32 %thread) {convergent} {}",
            self.convention, self.attributes
        );
        let mut unit = Unit::default();
        unit.add_function(&header, self.ir);
        unit
    }

    fn has_images(&self) -> bool {
        self.dialect.shaders && self.dialect.backend.target.has_graphics()
    }

    fn word(&mut self, words: &'static str) -> &'static str {
        self.dice.pick(&words.split(' ').collect::<Vec<_>>())
    }

    pub fn number(&mut self) -> String {
        match self.dice.below(40) {
            0 => self.word("undef poison").into(),
            1..9 => self.word("0 1 1 -1 4 16 64 -2147483648").into(),
            9..17 => "%uniform".into(),
            _ => self.dice.pick(&self.numbers),
        }
    }

    pub fn condition(&mut self) -> String {
        let (test, a, b) = (self.word("eq ne ult slt"), self.number(), self.number());
        self.ir.effect(format!("icmp {test} i32 {a}, {b}"))
    }

    pub fn snippet(&mut self) {
        match self.dice.below(20) {
            0..10 => self.atomicrmw(),
            10..12 => self.resource_atomic(),
            12..17 => self.arithmetic(),
            17 => self.lane_intrinsic(),
            _ => self.obstacle(),
        }
    }

    fn arithmetic(&mut self) {
        let (a, b) = (self.number(), self.number());
        let instruction = match self.dice.below(8) {
            0 => format!("select i1 {}, i32 {a}, i32 {b}", self.condition()),
            1 => format!("zext i1 {} to i32", self.condition()),
            2 => format!("load i32, {}", self.address(1)),
            3 | 4 => {
                let op = self.word("udiv urem sdiv lshr ashr shl and");
                format!("{op} i32 {a}, {}", self.word("0 1 3 4 7 16 31 40 -1"))
            }
            _ => format!("{} i32 {a}, {b}", self.word("add sub mul and or xor")),
        };
        self.numbers.push(self.ir.effect(instruction));
    }

    /// A pointer with its type.
    pub fn address(&mut self, space: u32) -> String {
        let ty = format!("ptr addrspace({space})");
        let base = match space {
            1 if !self.pointers.is_empty() && self.dice.chance(30) => {
                self.dice.pick(&self.pointers)
            }
            1 if self.dice.chance(3) => self.word("null poison").into(),
            1 => "%global".into(),
            3 => "%lds".into(),
            7 => self
                .ir
                .effect(format!("addrspacecast ptr addrspace(8) %buffer to {ty}")),
            0 if self.dice.chance(60) => {
                let source = self.dice.pick(&[1, 3]);
                let source = self.address(source);
                self.ir.effect(format!("addrspacecast {source} to {ty}"))
            }
            _ => self.ir.effect(format!("inttoptr i32 %uniform to {ty}")),
        };
        if self.dice.chance(45) {
            return format!("{ty} {base}");
        }
        let (unit, index) = (self.word("i64 i64 i128 {i64,i64,i64}"), self.number());
        let cell = format!("getelementptr {unit}, {ty} {base}, i32 {index}");
        format!("{ty} {}", self.ir.effect(cell))
    }

    fn space(&mut self) -> u32 {
        let backend = self.dialect.backend;
        match self.dice.below(20) {
            0..4 if self.dialect.beyond_llc => self.dice.pick(&[2, 4, 5, 6, 999]),
            4..7 if !self.dialect.shaders => 0,
            7 if backend.llvm >= 20 && self.dialect.beyond_llc => 7,
            8..12 => 3,
            _ => 1,
        }
    }

    /// A type and its size in bits.
    fn cell_type(&mut self) -> (&'static str, u32) {
        let recent = self.dialect.backend.llvm >= 19;
        let odd = self.dialect.beyond_llc;
        let types = [
            (12, ("i32", 32)),
            (3, ("i64", 64)),
            (1, ("i8", 8)),
            (1, ("i16", 16)),
            (4, ("float", 32)),
            (1, ("double", 64)),
            (1, ("half", 16)),
            (1, ("ptr addrspace(1)", 64)),
            (u32::from(recent), ("bfloat", 16)),
            (u32::from(recent), ("<2 x half>", 32)),
            (u32::from(recent && odd), ("<2 x float>", 64)),
            (u32::from(recent && odd), ("<4 x bfloat>", 64)),
            (u32::from(recent && odd), ("<1 x double>", 64)),
            (2 * u32::from(odd), ("i128", 128)),
            (u32::from(odd), ("i256", 256)),
            (u32::from(odd), ("fp128", 128)),
        ];
        self.dice.weighted(&types)
    }

    fn operand(&mut self, ty: &str, bits: u32) -> String {
        let number = self.number();
        let scope = self.ir.open_scope();
        let number = self.ir.resize(&number, 32, bits);
        let operand = match ty.starts_with("ptr") {
            true => self.ir.effect(format!("inttoptr i{bits} {number} to {ty}")),
            false => self.ir.bitcast(&number, &format!("i{bits}"), ty),
        };
        self.ir.close_scope(scope);
        operand
    }

    fn maybe_use(&mut self, result: String, ty: &str) {
        if ty == "i32" && self.dice.chance(40) {
            self.numbers.push(result.clone());
        }
        if self.dice.chance(30) {
            self.ir
                .line(format!("store {ty} {result}, ptr addrspace(3) %lds"));
        }
    }

    fn atomicrmw(&mut self) {
        let (space, (ty, bits)) = (self.space(), self.cell_type());
        let llvm = self.dialect.backend.llvm;
        let op = match &ty[..1] {
            "p" => "xchg",
            "i" if llvm >= 20 && space == 1 && self.dice.chance(8) => {
                self.word("usub_sat usub_cond")
            }
            "i" => self.word(INTEGER_OPS),
            _ if llvm >= 21 && self.dice.chance(12) => self.word("fminimum fmaximum"),
            _ => self.word(FLOAT_OPS),
        };
        let (mut address, mut operand) = (self.address(space), self.operand(ty, bits));
        let volatile = if self.dice.chance(5) { "volatile" } else { "" };
        let (scope, ordering) = (self.word(SCOPES), self.word(ORDERINGS));
        let unaligned = self.dialect.beyond_llc && self.dice.chance(10);
        let align = if unaligned { 1 } else { bits / 8 };
        let metadata = self.dice.weighted(&[
            (12, ""),
            (12, ", !amdgpu.no.fine.grained.memory !{}"),
            (1, ", !amdgpu.expected.active.lanes !{i32 3}"),
            (1, ", !amdgpu.expected.active.lanes !{!\"few\"}"),
            (1, ", !amdgpu.expected.active.lanes !{}"),
            (3, ", !noalias.addrspace !{i32 5, i32 6}"),
        ]);
        for _ in 0..self.dice.weighted(&[(12, 1), (2, 2), (1, 3)]) {
            let result = self.ir.effect(format!(
                "atomicrmw {volatile} {op} {address}, {ty} {operand} \
                 syncscope(\"{scope}\") {ordering}, align {align}{metadata}"
            ));
            self.maybe_use(result.clone(), ty);
            let next = self
                .ir
                .effect(format!("getelementptr {ty}, {address}, i32 1"));
            address = format!("ptr addrspace({space}) {next}");
            if self.dice.chance(15) {
                operand = result;
            }
        }
    }

    fn resource_atomic(&mut self) {
        let (op, (ty, bits, suffix)) = match self.dialect.beyond_llc && self.dice.chance(50) {
            true => (self.word("fadd fmin"), ("float", 32, "f32")),
            false => (
                self.word(RESOURCE_OPS),
                self.dice.pick(&[("i32", 32, "i32"), ("i64", 64, "i64")]),
            ),
        };
        let (operand, x, y) = (self.operand(ty, bits), self.number(), self.number());
        let (data, x, y, zero) = ((ty, &*operand), ("i32", &*x), ("i32", &*y), ("i32", "0"));
        let (buffer, image) = (("ptr addrspace(8)", "%buffer"), ("<8 x i32>", "%image"));
        let (name, args) = match self.dice.below(3) {
            0 if self.has_images() && op != "fadd" => (
                format!("amdgcn.image.atomic.{op}.2d.{suffix}.i32"),
                vec![data, x, y, image, zero, zero],
            ),
            1 => (
                format!("amdgcn.struct.ptr.buffer.atomic.{op}.{suffix}"),
                vec![data, buffer, x, y, zero, zero],
            ),
            _ => (
                format!("amdgcn.raw.ptr.buffer.atomic.{op}.{suffix}"),
                vec![data, buffer, x, y, zero],
            ),
        };
        let call = self.ir.intrinsic(ty, &name, &args);
        let result = self.ir.effect(call);
        self.maybe_use(result, ty);
    }

    fn lane_intrinsic(&mut self) {
        let (a, b) = (self.number(), self.number());
        let (a, b) = (("i32", &*a), ("i32", &*b));
        let shuffles = self.dialect.backend.target.generation() >= 8;
        let (name, args) = match self.dice.below(5) {
            0 if shuffles => ("amdgcn.ds.bpermute", vec![a, b]),
            1 => ("amdgcn.readlane", vec![a, b]),
            2 if !self.tokens => ("amdgcn.mbcnt.lo", vec![a, ("i32", "0")]),
            3 if !self.tokens => ("amdgcn.strict.wwm.i32", vec![a]),
            _ => ("amdgcn.readfirstlane", vec![a]),
        };
        let mut call = self.ir.intrinsic("i32", name, &args);
        if self.tokens {
            let anchor = self
                .ir
                .intrinsic("token", "experimental.convergence.anchor", &[]);
            let anchor = self.ir.effect(anchor);
            call += &format!(" [ \"convergencectrl\"(token {anchor}) ]");
        }
        self.numbers.push(self.ir.effect(call));
    }

    fn obstacle(&mut self) {
        match self.dice.below(8) {
            0..4 if self.convention == "amdgpu_ps" && !self.tokens => {
                let (name, survives) =
                    (self.word("amdgcn.kill amdgcn.wqm.demote"), self.condition());
                self.ir.void_intrinsic(name, &[("i1", &survives)]);
            }
            0 if !self.dialect.shaders => {
                self.ir
                    .declarations
                    .insert("declare void @unknown()".into());
                self.ir.line(self.ir.call("void", "unknown", &[]));
            }
            1 if self.dialect.beyond_llc => {
                let slot = self.ir.effect("alloca i32, addrspace(5)");
                self.ir
                    .line(format!("store volatile i32 0, ptr addrspace(5) {slot}"));
            }
            2 if !self.tokens => self.ir.void_intrinsic("amdgcn.wave.barrier", &[]),
            3 | 4 => self.ir.line("fence syncscope(\"workgroup\") release"),
            _ => {
                let (number, address) = (self.number(), self.address(1));
                self.ir.line(format!("store i32 {number}, {address}"));
            }
        }
    }
}
