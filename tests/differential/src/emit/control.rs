//! Statements and their control flow.

use super::Emitter;
use crate::program::{Expr, Loop, Stmt};

impl Emitter<'_> {
    pub(super) fn statements(&mut self, body: &[Stmt]) {
        for stmt in body {
            match stmt {
                Stmt::Access(site) => self.access(site),
                Stmt::Prepare(site) => self.prepare(site),
                Stmt::If(condition, then, otherwise) => self.branch(condition, then, otherwise),
                Stmt::Loop(repeat) => self.repeat(repeat),
                Stmt::Break(condition) => {
                    let condition = self.condition(condition);
                    let stay = self.ir.label("stay");
                    let exit = self.exits.last().expect("a break is inside a loop");
                    self.ir.branch(&condition, exit, &stay);
                    self.ir.start(&stay);
                }
                Stmt::Fence => self.ir.line("fence syncscope(\"agent\") acq_rel"),
                Stmt::Demote(survives) => self.discard("amdgcn.wqm.demote", survives),
                Stmt::Kill(survives) => self.discard("amdgcn.kill", survives),
            }
        }
    }

    fn discard(&mut self, intrinsic: &str, survives: &Expr) {
        let survives = self.condition(survives);
        self.ir.void_intrinsic(intrinsic, &[("i1", &survives)]);
    }

    fn branch(&mut self, condition: &Expr, then: &[Stmt], otherwise: &[Stmt]) {
        let condition = self.condition(condition);
        let [first, second, join] = ["then", "else", "join"].map(|hint| self.ir.label(hint));
        let on_false = if otherwise.is_empty() { &join } else { &second };
        self.ir.branch(&condition, &first, on_false);
        self.arm(&first, then, &join);
        if !otherwise.is_empty() {
            self.arm(&second, otherwise, &join);
        }
        self.ir.start(&join);
    }

    fn arm(&mut self, label: &str, body: &[Stmt], join: &str) {
        let scope = self.ir.open_scope();
        self.ir.start(label);
        self.statements(body);
        self.ir.jump(join);
        self.ir.close_scope(scope);
    }

    /// What a loop computes stays available after it, if every path to its exit computes it.
    fn repeat(&mut self, repeat: &Loop) {
        let trips = self.expr(&repeat.trips);
        let counter = self.expr(&Expr::Counter(repeat.id));
        let (before, header) = self.ir.fall_into("loop");
        let [body, latch, exit] = ["body", "latch", "exit"].map(|hint| self.ir.label(hint));
        let next = self.ir.name("next");
        let phi = format!("phi i32 [0, %{before}], [{next}, %{latch}]");
        self.ir.define(&counter, phi);
        if repeat.tests_first {
            let more = self.ir.effect(format!("icmp ult i32 {counter}, {trips}"));
            self.ir.branch(&more, &body, &exit);
            self.ir.start(&body);
        }
        let scope = self.ir.open_scope();
        self.exits.push(exit.clone());
        self.statements(&repeat.body);
        self.exits.pop();
        self.ir.jump(&latch);
        self.ir.start(&latch);
        self.ir.define(&next, format!("add nuw i32 {counter}, 1"));
        if repeat.tests_first {
            self.ir.jump(&header);
        } else {
            let more = self.ir.effect(format!("icmp ult i32 {next}, {trips}"));
            self.ir.branch(&more, &header, &exit);
        }
        if repeat.tests_first || breaks(&repeat.body) {
            self.ir.close_scope(scope);
        }
        self.ir.start(&exit);
    }
}

fn breaks(body: &[Stmt]) -> bool {
    body.iter().any(|stmt| match stmt {
        Stmt::Break(_) => true,
        Stmt::If(_, then, otherwise) => breaks(then) || breaks(otherwise),
        _ => false,
    })
}
