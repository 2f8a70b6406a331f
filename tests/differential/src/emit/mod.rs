//! Writes programs as LLVM IR.

mod access;
mod address;
mod builder;
mod cas;
mod control;
mod expr;
mod frame;

pub use builder::Builder;

use crate::program::{Expr, Kind, Program, Stage, THREADS, Type};
use address::handle_type;
use frame::{Direction, parameter_type};
use std::collections::{BTreeSet, HashMap};

const GLOBAL: &str = "ptr addrspace(1)";

/// Functions and what they need declared. Any number of units make a module.
#[derive(Clone, Default)]
pub struct Unit {
    functions: String,
    declarations: BTreeSet<String>,
}

impl Unit {
    pub fn add_function(&mut self, header: &str, body: Builder) {
        self.functions += &format!("\n{header} {{\n{}}}\n", body.text());
        self.declarations.extend(body.declarations);
    }
}

pub fn module<'a>(triple: &str, units: impl IntoIterator<Item = &'a Unit>) -> String {
    let mut text = format!("target triple = \"{triple}\"\n");
    let mut declarations = BTreeSet::new();
    for unit in units {
        text += &unit.functions;
        declarations.extend(&unit.declarations);
    }
    let lines = declarations.into_iter();
    lines.fold(text + "\n", |text, line| text + line + "\n")
}

pub fn triple(shaders: bool) -> &'static str {
    match shaders {
        true => "amdgcn-amd-amdpal",
        false => "amdgcn-amd-amdhsa",
    }
}

/// A program in the IR of this major version of LLVM.
pub fn unit(program: &Program, llvm: u32) -> Unit {
    let mut unit = Unit::default();
    let mut emitter = Emitter::new(program, llvm);
    unit.add_function(&emitter.entry_point(), emitter.ir);
    if program.stage.is_callee() {
        let mut emitter = Emitter::new(program, llvm);
        unit.add_function(&emitter.callee(), emitter.ir);
    }
    unit
}

/// Writes one function of a program.
struct Emitter<'a> {
    program: &'a Program,
    llvm: u32,
    ir: Builder,
    /// Each arena's pointer or descriptor.
    handles: Vec<String>,
    table: String,
    /// The value that each site returned.
    results: HashMap<usize, (String, Type)>,
    /// The exits of the loops around this point.
    exits: Vec<String>,
}

impl<'a> Emitter<'a> {
    fn new(program: &'a Program, llvm: u32) -> Self {
        Emitter {
            program,
            llvm,
            ir: Builder::new(program.strictfp),
            handles: Vec::new(),
            table: "%table".into(),
            results: HashMap::new(),
            exits: Vec::new(),
        }
    }

    /// Writes the kernel or shader, and returns its header.
    fn entry_point(&mut self) -> String {
        let program = self.program;
        self.make_handles();
        self.copy_arenas(Direction::In);
        if program.stage.is_callee() {
            self.call_body();
        } else {
            self.statements(&program.body);
        }
        self.copy_arenas(Direction::Out);
        self.finish();

        let types = program.arenas.iter().map(|a| parameter_type(a.kind));
        let mut parameters = self.parameters(types);
        if program.stage.is_shader() {
            parameters += ", i32 %tid";
        }
        let convention = match program.stage {
            Stage::Pixel => "amdgpu_ps float",
            Stage::Compute => "amdgpu_cs void",
            _ => "amdgpu_kernel void",
        };
        let (name, attributes) = (&program.name, self.attributes());
        let launch = self.launch_attributes();
        format!("define {convention} @{name}({parameters}) {attributes} {launch}")
    }

    /// A pixel shader returns a value that needs whole quads, which keeps its helper lanes awake.
    /// It does not if it has a global arena, because LLVM lets helper lanes write global memory.
    fn finish(&mut self) {
        if self.program.stage != Stage::Pixel {
            return self.ir.line("ret void");
        }
        let mut source = "%tid".to_string();
        if let Some(id) = self.program.last_result() {
            let result = self.expr(&Expr::Result(id));
            source = self.ir.pure(format!("xor i32 {source}, {result}"));
        }
        let mut colour = self.ir.bitcast(&source, "i32", "float");
        if self.program.arenas.iter().all(|a| a.kind != Kind::Global) {
            let args = [("float", colour.as_str())];
            colour = self.ir.pure_intrinsic("float", "amdgcn.wqm.f32", &args);
        }
        self.ir.line(format!("ret float {colour}"));
    }

    fn call_body(&mut self) {
        let types = self.program.arenas.iter().map(|a| handle_type(a.kind));
        let values = self.handles.iter().map(String::as_str);
        let args: Vec<_> = types
            .chain([GLOBAL; 2])
            .zip(values.chain(["%table", "%log"]))
            .collect();
        let callee = format!("{}.body", self.program.name);
        self.ir.line(self.ir.call("void", &callee, &args));
    }

    /// Writes the function that holds the body, and returns its header.
    fn callee(&mut self) -> String {
        let program = self.program;
        for (index, arena) in program.arenas.iter().enumerate() {
            let handle = self.received(handle_type(arena.kind), &format!("%arena{index}"));
            self.handles.push(handle);
        }
        self.table = self.received(GLOBAL, "%table");
        self.statements(&program.body);
        self.finish();
        let types = program.arenas.iter().map(|a| handle_type(a.kind));
        let parameters = self.parameters(types);
        let (name, attributes) = (&program.name, self.attributes());
        format!("define hidden void @{name}.body({parameters}) noinline {attributes}")
    }

    /// A callee's pointer parameter.
    fn received(&mut self, ty: &str, parameter: &str) -> String {
        if self.program.stage != Stage::UniformCallee {
            return parameter.into();
        }
        let address = self.ir.pure(format!("ptrtoint {ty} {parameter} to i64"));
        let [low, high] = [0, 32].map(|shift| {
            let half = self.ir.pure(format!("lshr i64 {address}, {shift}"));
            let half = self.ir.resize(&half, 64, 32);
            let args = [("i32", half.as_str())];
            let half = self.ir.pure_intrinsic("i32", "amdgcn.readfirstlane", &args);
            let half = self.ir.resize(&half, 32, 64);
            self.ir.pure(format!("shl i64 {half}, {shift}"))
        });
        let address = self.ir.pure(format!("or i64 {low}, {high}"));
        self.ir.pure(format!("inttoptr i64 {address} to {ty}"))
    }

    /// A pixel shader's log is a buffer, which helper lanes do not write.
    fn log_type(&self) -> &'static str {
        match self.program.stage {
            Stage::Pixel => handle_type(Kind::RawPtrBuffer),
            _ => GLOBAL,
        }
    }

    fn parameters(&self, arenas: impl Iterator<Item = &'static str>) -> String {
        let arenas = arenas.enumerate().map(|(i, ty)| (ty, format!("%arena{i}")));
        let others = [(GLOBAL, "%table".into()), (self.log_type(), "%log".into())];
        let parameters = arenas.chain(others).map(|(ty, name)| {
            let noalias = self.program.restrict && ty.starts_with("ptr");
            let noalias = if noalias { " noalias" } else { "" };
            let inreg = if self.program.stage.is_shader() {
                " inreg"
            } else {
                ""
            };
            format!("{ty}{noalias}{inreg} {name}")
        });
        parameters.collect::<Vec<_>>().join(", ")
    }

    fn attributes(&self) -> &'static str {
        match self.program.strictfp {
            true => "convergent nounwind strictfp",
            false => "convergent mustprogress nounwind",
        }
    }

    fn launch_attributes(&self) -> String {
        let size = |low, high| format!("\"amdgpu-flat-work-group-size\"=\"{low},{high}\"");
        match (self.program.stage, self.program.block) {
            (Stage::Pixel, _) => "\"InitialPSInputAddr\"=\"0xffff\"".into(),
            (_, Some([x, y, z])) => format!(
                "{} !reqd_work_group_size !{{i32 {x}, i32 {y}, i32 {z}}}",
                size(x * y * z, x * y * z)
            ),
            _ => size(1, THREADS),
        }
    }
}
