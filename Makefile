# `make help` lists the targets. Each finds the tools that it needs, or installs them.

LLVM ?= 22
PREFIX ?= /usr/local
LIBDIR ?= $(PREFIX)/lib
INCLUDEDIR ?= $(PREFIX)/include
LIT_ARGS ?= lit

ifeq ($(filter $(LLVM),18 19 20 21 22),)
$(error LLVM=$(LLVM) is not supported; choose 18, 19, 20, 21 or 22)
endif

export ATOMOPT_TOOLS ?= $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/atomopt
export PATH := $(PATH)$(subst $() ,,$(foreach set,driver lint clang-tools,:$(ATOMOPT_TOOLS)/$(set)/bin))

find_llvm = $(or $(shell ATOMOPT_TOOLS='$(ATOMOPT_TOOLS)' scripts/provide llvm $1),$(error no LLVM $1))

ifneq ($(filter-out help clean,$(or $(MAKECMDGOALS),build)),)
ifndef LLVM_PREFIX
LLVM_PREFIX := $(call find_llvm,$(LLVM))
endif
# Cargo finds llvm-config-N by itself, and would rebuild each time this variable came or went.
ifneq ($(LLVM_PREFIX),$(shell llvm-config-$(LLVM) --prefix 2>/dev/null))
export LLVM_SYS_$(LLVM)$(if $(filter 18,$(LLVM)),0,1)_PREFIX := $(LLVM_PREFIX)
endif
endif

TARGET := $(abspath $(or $(CARGO_TARGET_DIR),target)$(if $(filter-out 22,$(LLVM)),/llvm$(LLVM)))
STAGE := $(TARGET)/stage
CARGO_FLAGS := --release --target-dir $(TARGET)
FEATURES := --no-default-features --features llvm$(LLVM)
LLVM_CONFIG := $(LLVM_PREFIX)/bin/llvm-config
LIT := $(firstword $(wildcard $(LLVM_PREFIX)/bin/lit $(LLVM_PREFIX)/build/utils/lit/lit.py) lit)
VERSION := $(shell sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml | head -n 1)

export ATOMOPT_LLVM_BIN := $(LLVM_PREFIX)/bin
export ATOMOPT_PLUGIN := $(TARGET)/release/libatomopt.so
export ATOMOPT_DRIVER := $(TARGET)/release/driver

.PHONY: build library demo test unit lit differential lint bench fuzz real install stage driver \
	distcheck clean help
.NOTPARALLEL:

# A `cargo package` archive holds no development crates.
in_checkout = $(if $(wildcard tests/wavesim),$1)

build: library ## Build the plugin and the simulator
	$(call in_checkout,cargo build $(CARGO_FLAGS) -p wavesim)

library:
	cargo build $(CARGO_FLAGS) $(FEATURES)

demo: library ## Show what the plugin does to a HIP kernel
	@scripts/demo $(TARGET)/demo

test: unit lit $(call in_checkout,differential) ## Run the unit, lit and differential tests

unit:
	cargo test $(CARGO_FLAGS) $(FEATURES) --lib

lit: stage ## Run the lit suite; LIT_ARGS picks tests, OTHER_LLVM=N adds a load into LLVM N
	@scripts/provide driver
	$(LIT) --succinct --verbose -Dstage=$(STAGE) \
		$(if $(OTHER_LLVM),-Dother_llvm=$(call find_llvm,$(OTHER_LLVM))) $(LIT_ARGS)

differential: library
	cargo test $(CARGO_FLAGS) --no-fail-fast -p wavesim -p harness -p differential -p bench

bench: library driver ## Measure the generated code and the compile time
	cargo run $(CARGO_FLAGS) -p bench -- $(addprefix --real=,$(wildcard $(TARGET)/real/inputs)) $(ARGS)

fuzz: library ## Run the differential tests for longer, on fresh seeds
	cargo run $(CARGO_FLAGS) -p differential -- $(ARGS)

real: library ## Compile rocPRIM, other HIP code and RADV's shaders, and report on them
	@scripts/provide real
	python3 tests/real/report.py $(TARGET)/real

files = $(shell find $1 -type f \( $(foreach suffix,$2,-name '*.$(suffix)' -o) -false \))

lint: ## Check the format and lints of all Rust, C, C++, shell and Python
	@scripts/provide lint
	cargo fmt --all --check
	cargo clippy $(CARGO_FLAGS) $(FEATURES) --all-targets -- -D warnings
	cargo clippy $(CARGO_FLAGS) --workspace --exclude atomopt --all-targets -- -D warnings
	clang-format-22 --dry-run --Werror $(call files,plugin examples lit/driver tests/real,c cpp h hip)
	printf '%s\n' $(call files,plugin,cpp) | xargs -P "$$(nproc)" -I {} \
		clang-tidy-22 --quiet {} -- -Iplugin -isystem $(LLVM_PREFIX)/include -std=c++17
	clang-tidy-22 --quiet $(call files,examples lit/driver tests/real,c) -- \
		-Iplugin -isystem $(LLVM_PREFIX)/include -isystem $(ATOMOPT_TOOLS)/vulkan/include
	shellcheck scripts/* .ci/run
	ruff format --check .
	ruff check .
	mypy --strict --cache-dir $(TARGET)/mypy $(call files,lit tests benches,py)

install: library ## Install the library, its header and a pkg-config file under DESTDIR and PREFIX
	install -D -m 755 $(ATOMOPT_PLUGIN) '$(DESTDIR)$(LIBDIR)/libatomopt.so'
	install -D -m 644 plugin/atomopt.h '$(DESTDIR)$(INCLUDEDIR)/atomopt.h'
	sed -e 's|@PREFIX@|$(abspath $(PREFIX))|' -e 's|@LIBDIR@|$(abspath $(LIBDIR))|' \
		-e 's|@INCLUDEDIR@|$(abspath $(INCLUDEDIR))|' -e 's|@VERSION@|$(VERSION)|' -e 's|@LLVM@|$(LLVM)|' \
		-e "s|@LLVM_INCLUDEDIR@|$$($(LLVM_CONFIG) --includedir)|" \
		-e "s|@LLVM_LIBS@|$$($(LLVM_CONFIG) --ldflags --libs --system-libs | xargs)|" \
		plugin/atomopt.pc.in >$(TARGET)/atomopt.pc
	install -D -m 644 $(TARGET)/atomopt.pc '$(DESTDIR)$(LIBDIR)/pkgconfig/atomopt.pc'

# The tests and the benchmark use the C API as a user would: from an installed copy.
stage:
	@$(MAKE) --silent install LLVM_PREFIX=$(LLVM_PREFIX) DESTDIR= PREFIX=$(STAGE) \
		LIBDIR=$(STAGE)/lib INCLUDEDIR=$(STAGE)/include

driver: stage
	@scripts/provide driver
	$(CC) -O2 examples/driver/driver.c -o $(ATOMOPT_DRIVER) -Wl,-rpath,$(STAGE)/lib:$(LLVM_PREFIX)/lib \
		$$(pkg-config --cflags --libs $(STAGE)/lib/pkgconfig/atomopt.pc)

distcheck: ## Build, install and use a fresh clone and a `cargo package` archive
	@scripts/provide driver
	scripts/distcheck $(LLVM)

clean: ## Remove all build products
	cargo clean

help: ## List the targets. LLVM=18..22 picks the version, and LLVM_PREFIX=DIR your own build of it
	@awk -F ':.*## ' '/^[a-z]+:.*## / { printf "  %-10s %s\n", $$1, $$2 }' Makefile
