//! A bar for each kernel and GPU, on a logarithmic scale, as SVG.

const COLOURS: [&str; 4] = ["#0072b2", "#e69f00", "#009e73", "#cc79a7"];
const PANEL_WIDTH: f64 = 480.0;
const LABEL_WIDTH: f64 = 130.0;
const PLOT_WIDTH: f64 = 310.0;
const TOP: f64 = 90.0;
const BAR: f64 = 9.0;

/// A suite: for each GPU, each kernel's gain.
pub struct Panel {
    pub title: &'static str,
    pub series: Vec<Vec<(String, f64)>>,
}

fn text(x: f64, y: f64, style: &str, words: &str) -> String {
    format!("<text x='{x:.1}' y='{y:.1}' {style}>{words}</text>\n")
}

fn rectangle([x, y, width, height]: [f64; 4], colour: &str) -> String {
    format!(
        "<rect x='{x:.1}' y='{y:.1}' width='{width:.1}' height='{height:.1}' fill='{colour}'/>\n"
    )
}

impl Panel {
    fn row_height(&self) -> f64 {
        BAR * self.series.len() as f64 + 6.0
    }

    fn height(&self) -> f64 {
        self.row_height() * self.series[0].len() as f64
    }

    /// Draws the gains from 2 to the power `low` up to 2 to the power `high`.
    fn draw(&self, left: f64, low: i32, high: i32) -> String {
        let x = |gain: f64| {
            left + LABEL_WIDTH + PLOT_WIDTH * (gain.log2() - f64::from(low)) / f64::from(high - low)
        };
        let mut svg = text(left + 12.0, TOP - 26.0, "font-weight='bold'", self.title);
        for power in (low..=high).filter(|power| high - low <= 8 || power % 2 == 0) {
            let tick = 2f64.powi(power);
            let label = if power < 0 {
                format!("1/{}", tick.recip())
            } else {
                tick.to_string()
            };
            let colour = if power == 0 { "#555" } else { "#e4e4e4" };
            svg += &rectangle([x(tick) - 0.5, TOP - 4.0, 1.0, self.height() + 4.0], colour);
            svg += &text(
                x(tick),
                TOP - 9.0,
                "text-anchor='middle' font-size='9'",
                &label,
            );
        }
        for (index, (gains, colour)) in self.series.iter().zip(COLOURS.iter().cycle()).enumerate() {
            for (row, (kernel, gain)) in gains.iter().enumerate() {
                let y = TOP + row as f64 * self.row_height() + index as f64 * BAR;
                let (start, end) = (x(gain.min(1.0)), x(gain.max(1.0)));
                svg += &rectangle([start, y, end - start, BAR - 1.0], colour);
                svg += &text(
                    end + 3.0,
                    y + BAR - 1.5,
                    "font-size='8'",
                    &format!("{gain:.2}"),
                );
                if index == 0 {
                    let middle = y + self.row_height() / 2.0;
                    svg += &text(
                        left + LABEL_WIDTH - 6.0,
                        middle,
                        "text-anchor='end'",
                        kernel,
                    );
                }
            }
        }
        svg
    }
}

pub fn draw(panels: &[Panel], cpus: &[String]) -> String {
    let gains = panels
        .iter()
        .flat_map(|panel| panel.series.iter().flatten());
    let (low, high) = gains.fold((-1, 1), |(low, high): (i32, i32), (_, gain)| {
        (
            low.min(gain.log2().floor() as i32),
            high.max(gain.log2().ceil() as i32),
        )
    });
    let width = PANEL_WIDTH * panels.len() as f64;
    let height = TOP + 10.0 + panels.iter().map(Panel::height).fold(0.0, f64::max);
    let mut svg = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='{width}' height='{height}' \
         font-family='sans-serif' font-size='11'>\n"
    );
    svg += &rectangle([0.0, 0.0, width, height], "white");
    let title = "Modelled slots: LLVM's best strategy over atomopt (higher is better)";
    svg += &text(12.0, 22.0, "font-size='13'", title);
    for (index, (cpu, colour)) in cpus.iter().zip(COLOURS.iter().cycle()).enumerate() {
        let x = 12.0 + 90.0 * index as f64;
        svg += &rectangle([x, 33.0, 10.0, 10.0], colour);
        svg += &text(x + 14.0, 42.0, "", cpu);
    }
    for (index, panel) in panels.iter().enumerate() {
        svg += &panel.draw(PANEL_WIDTH * index as f64, low, high);
    }
    svg + "</svg>\n"
}
