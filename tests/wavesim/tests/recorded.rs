//! The command line reproduces runs that were recorded in AMD's rocjitsu emulator.

use std::fs;
use std::path::Path;

use harness::Tool;
use serde_json::Value;

#[test]
fn results_and_counts_match_the_recordings() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/recorded");
    let job_file = Path::new(env!("CARGO_TARGET_TMPDIR")).join("recorded.json");
    let runs = fs::read_to_string(folder.join("runs.jsonl")).unwrap();
    assert!(!runs.is_empty());
    for line in runs.lines() {
        let mut run: Value = serde_json::from_str(line).unwrap();
        let asm = folder.join(run["job"]["asm"].as_str().unwrap());
        run["job"]["asm"] = asm.to_str().unwrap().into();
        fs::write(&job_file, run["job"].to_string()).unwrap();
        let printed = Tool::new(env!("CARGO_BIN_EXE_wavesim"))
            .arg(&job_file)
            .run()
            .unwrap();
        let outcome: Value = serde_json::from_str(&printed.stdout).unwrap();
        for (figure, recorded) in run["result"].as_object().unwrap() {
            assert_eq!(
                &outcome[figure], recorded,
                "{figure} of {} in {asm:?}",
                run["job"]["kernel"]
            );
        }
    }
}
