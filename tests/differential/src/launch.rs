//! Turns a program's input into a job for wavesim, and the job's buffers into an outcome.

use crate::input::Input;
use crate::oracle::{Outcome, UNWRITTEN};
use crate::program::{Arena, Kind, Program, Stage, THREADS};
use wavesim::{Arg, Buffer, Job, Shader, Type, View};

/// Far more wave instructions than any generated program needs.
const FUEL: u64 = 20_000_000;

pub fn job(program: &Program, input: &Input) -> Job {
    let arenas = program.arenas.iter().zip(&input.arenas);
    let mut args: Vec<_> = arenas.map(|(arena, cells)| memory(arena, cells)).collect();
    let log = vec![UNWRITTEN; (program.log_rows * THREADS) as usize];
    let log_view = match program.stage {
        Stage::Pixel => View::Descriptor(0),
        _ => View::Pointer,
    };
    for (words, view) in [(input.table.clone(), View::Pointer), (log, log_view)] {
        args.push(Arg::Buffer(Buffer::new(Type::U64, words), view));
    }
    let shader = program.stage.is_shader().then(|| {
        let threads = 0..u64::from(input.threads());
        args.push(Arg::Lanes(Buffer::new(Type::U32, threads)));
        let mask = |lanes: &[bool]| lanes.iter().rfold(0, |m, &live| m << 1 | u64::from(live));
        Shader {
            wave_size: input.wave,
            live: input.live.chunks(input.wave as usize).map(mask).collect(),
            returns: 0,
        }
    });
    Job {
        kernel: program.name.clone(),
        groups: [input.groups, 1, 1],
        block: input.block,
        args,
        seed: input.seed,
        shuffle: input.shuffle,
        fuel: FUEL,
        shader,
        ..Job::default()
    }
}

pub fn outcome(buffers: Vec<Buffer>) -> Outcome {
    let mut arenas: Vec<_> = buffers.into_iter().map(|buffer| buffer.bits).collect();
    let log = arenas.pop().expect("the log is the last buffer");
    let table = arenas.pop().expect("the table comes before the log");
    Outcome { arenas, table, log }
}

fn memory(arena: &Arena, cells: &[u64]) -> Arg {
    let ty = match arena.ty.bits() {
        8 => Type::U8,
        16 => Type::U16,
        32 => Type::U32,
        _ => Type::U64,
    };
    let view = match (arena.kind, arena.kind.extent()) {
        (_, Some([_, y, z])) => View::Image([arena.cells / (y * z), y, z]),
        (Kind::FatPointer | Kind::RawBuffer | Kind::RawPtrBuffer, _) => View::Descriptor(0),
        (kind, _) if kind.is_struct() => View::Descriptor(arena.ty.bytes()),
        _ => View::Pointer,
    };
    Arg::Buffer(Buffer::new(ty, cells.iter().copied()), view)
}
