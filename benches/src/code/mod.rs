//! The generated code: executed in wavesim, checked, and priced.

mod case;
mod chart;
mod data;
mod measure;
mod suites;

use anyhow::{Result, ensure};
use std::collections::HashSet;

use crate::options::Options;
use crate::report::{Report, table};
use measure::{BUILDS, Figures, Row};

fn geometric_mean(values: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = values.len() as f64;
    (values.map(f64::ln).sum::<f64>() / count).exp()
}

/// Each kernel, with the geometric mean of a ratio over its inputs.
fn by_kernel<'a>(rows: &[Row<'a>], ratio: fn(&Row<'a>) -> f64) -> Vec<(String, f64)> {
    let ratios = rows
        .iter()
        .map(|row| (row.case.job.kernel.as_str(), ratio(row)));
    means_by_name(&ratios.collect::<Vec<_>>())
}

/// Each name once, in the order of first appearance, with the geometric mean of its values.
fn means_by_name(values: &[(&str, f64)]) -> Vec<(String, f64)> {
    let mut seen = HashSet::new();
    let names = values.iter().map(|&(name, _)| name);
    let mean = |name: &str| {
        let own = values.iter().filter(|(other, _)| *other == name);
        let own: Vec<_> = own.map(|&(_, value)| value).collect();
        (name.into(), geometric_mean(own.into_iter()))
    };
    names.filter(|&name| seen.insert(name)).map(mean).collect()
}

fn summary<'a>(title: String, rows: &[Row<'a>]) -> Vec<String> {
    let score = |ratio| geometric_mean(by_kernel(rows, ratio).into_iter().map(|(_, mean)| mean));
    let worst = rows
        .iter()
        .min_by(|a, b| a.over_best().total_cmp(&b.over_best()));
    let loses_occupancy = |row: &&Row| match row.builds[..] {
        [
            ..,
            Figures {
                occupancy: Some(dpp),
                ..
            },
            Figures {
                occupancy: Some(ours),
                ..
            },
        ] => ours < dpp,
        _ => false,
    };
    vec![
        title,
        format!("{:.2}", score(Row::over_default)),
        format!("{:.2}", score(Row::over_best)),
        worst
            .map(|row| format!("{:.2} ({})", row.over_best(), row.name()))
            .unwrap_or_default(),
        rows.iter().filter(loses_occupancy).count().to_string(),
        rows.iter().flat_map(Row::wrong).count().to_string(),
    ]
}

fn details(rows: &[Row]) -> String {
    let line = |row: &Row| {
        let each = |figure: fn(&Figures) -> Option<u64>| {
            let text = |build| figure(build).map_or("?".into(), |number| number.to_string());
            row.builds.iter().map(text).collect::<Vec<_>>()
        };
        let mut cells = vec![
            row.name(),
            each(|build| Some(build.outcome.instructions)).join("/"),
            each(|build| Some(build.outcome.atomic_lanes)).join("/"),
            each(|build| build.vgprs).join("/"),
            each(|build| build.occupancy).join("/"),
        ];
        cells.extend(each(|build| Some(build.outcome.slots)));
        cells.extend([row.over_default(), row.over_best()].map(|ratio| format!("{ratio:.2}")));
        cells
    };
    let counts = ["Case", "Instructions", "Lane atomics", "VGPRs", "Occupancy"];
    let header = [&counts[..], &BUILDS, &["x default", "x best"]].concat();
    table(&header, &rows.iter().map(line).collect::<Vec<_>>())
}

pub fn run(options: &Options, report: &Report) -> Result<()> {
    let mut text = format!(
        "A cell with slashes gives {}. The columns with those names give modelled slots.\n",
        BUILDS.join("/")
    );
    let (mut summaries, mut panels, mut wrong) = (Vec::new(), Vec::new(), Vec::new());
    for (suite, mut cases) in suites::all(options.seed) {
        cases.retain(|case| options.suites.keeps(suite) && options.kernels.keeps(&case.job.kernel));
        if cases.is_empty() {
            continue;
        }
        let mut series = Vec::new();
        for cpu in &options.cpus {
            let rows = measure::measure(suite, cpu, &cases, &options.folder)?;
            let title = format!("{suite} on {cpu}");
            text += &format!("\n### `{suite}` on {cpu}\n\n{}", details(&rows));
            for row in &rows {
                wrong.extend(
                    row.wrong()
                        .map(|build| format!("{title}: {} by {build}", row.name())),
                );
            }
            summaries.push(summary(title, &rows));
            series.push(by_kernel(&rows, Row::over_best));
        }
        panels.push(chart::Panel {
            title: suite,
            series,
        });
    }
    ensure!(!panels.is_empty(), "the filters leave no kernel");
    report.section("code", &text)?;
    let header = [
        "Modelled gain",
        "x default",
        "x best",
        "Worst case",
        "Occupancy below DPP",
        "Wrong",
    ];
    report.section("summary", &table(&header, &summaries))?;
    if let Some(path) = &options.chart {
        std::fs::write(path, chart::draw(&panels, &options.cpus))?;
    }
    ensure!(wrong.is_empty(), "wrong results:\n{}", wrong.join("\n"));
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_case_is_right_in_every_build() {
        let folder =
            std::env::temp_dir().join(format!("atomopt-bench-test-{}", std::process::id()));
        std::fs::create_dir_all(&folder).unwrap();
        for (suite, cases) in suites::all(2) {
            for row in measure::measure(suite, "gfx942", &cases, &folder).unwrap() {
                assert_eq!(row.wrong().next(), None, "{}", row.name());
                assert!(row.builds[0].outcome.atomic_lanes > 0, "{}", row.name());
            }
        }
        std::fs::remove_dir_all(folder).unwrap();
    }

    #[test]
    fn a_kernel_counts_once_wherever_its_cases_stand() {
        let means = super::means_by_name(&[("b", 0.5), ("a", 1.0), ("b", 2.0)]);
        assert_eq!(means, [("b".into(), 1.0), ("a".into(), 1.0)]);
    }
}
