# PACKAGES=installed skips the check for system packages.
INSTALL_PACKAGES := $(if $(PACKAGES),true,Scripts/install-packages)
SHELF := .build/release/shelf
SCRATCH := .build/sample-library
SWIFT_FILES := Package.swift Sources Tests
BENCH_FOLDER ?= .build/bench
STRICT := -Xswiftc -warnings-as-errors
# Debug information only slows the build, since `install` strips it. Overlapping access is checked in the tests' build.
# No library calls into the program or lies beside it, and a table of symbols or a search there would slow every start.
# So would making types from their mangled names, and functions that nothing calls.
RELEASE_FLAGS := --disable-local-rpath -debug-info-format none -Xswiftc -enforce-exclusivity=unchecked -Xlinker --no-export-dynamic \
	-Xswiftc -Xfrontend -Xswiftc -disable-concrete-type-metadata-mangled-name-accessors \
	-Xswiftc -Xfrontend -Xswiftc -function-sections
# These are linked in where the system has their archives: loading them would slow every start. `LINKED_IN=` keeps them shared.
LINKED_IN ?= libsqlite3.a libnettle.a libstdc++.a
ARCHIVES := .build/archives
# Modules wait for one another, and one job more than there are cores keeps fewer of them idle.
JOBS_OF_RELEASE = $(shell expr $$(nproc) + 1)
# The optimiser spends a tenth of its time in malloc.
QUICK_MALLOC := GLIBC_TUNABLES=glibc.malloc.hugetlb=1:glibc.malloc.tcache_count=2000:glibc.malloc.mxfast=0

PREFIX ?= /usr/local
SHARE = $(DESTDIR)$(PREFIX)/share
INSTALLED_PROGRAM = $(DESTDIR)$(PREFIX)/bin/shelf
MAN_PAGE = $(SHARE)/man/man1/shelf.1
BASH_COMPLETION = $(SHARE)/bash-completion/completions/shelf
ZSH_COMPLETION = $(SHARE)/zsh/site-functions/_shelf
FISH_COMPLETION = $(SHARE)/fish/vendor_completions.d/shelf.fish

.PHONY: run release install uninstall package docs bench check test crash-test bare-test fuzz lint format clean

run: release
	@rm -rf $(SCRATCH)
	@$(SHELF) --library $(SCRATCH) import sample-data
	@PAGER=cat $(SHELF) --library $(SCRATCH) books
	@$(SHELF) --library $(SCRATCH)

release:
	@$(INSTALL_PACKAGES) build run
	@[ -e $(SHELF) ] || echo "Compiling Shelf, a module at a time. The first time takes about six minutes on two cores."
	@Scripts/gather-archives $(ARCHIVES) $(SHELF) $(LINKED_IN)
	$(QUICK_MALLOC) swift build -c release --product shelf --static-swift-stdlib --jobs $(JOBS_OF_RELEASE) $(RELEASE_FLAGS) \
		-Xlinker -L$(ARCHIVES)

install: release
	install -D -s $(SHELF) "$(INSTALLED_PROGRAM)"
	$(SHELF) help --format man | install -D -m 644 /dev/stdin "$(MAN_PAGE)"
	$(SHELF) completions bash | install -D -m 644 /dev/stdin "$(BASH_COMPLETION)"
	$(SHELF) completions zsh | install -D -m 644 /dev/stdin "$(ZSH_COMPLETION)"
	$(SHELF) completions fish | install -D -m 644 /dev/stdin "$(FISH_COMPLETION)"
	install -D -m 644 -t "$(SHARE)/doc/shelf" README.md LICENSE
	install -D -m 644 -t "$(SHARE)/doc/shelf/docs" docs/*

uninstall:
	rm -f "$(INSTALLED_PROGRAM)" "$(MAN_PAGE)" "$(BASH_COMPLETION)" "$(ZSH_COMPLETION)" "$(FISH_COMPLETION)"
	rm -rf "$(SHARE)/doc/shelf"

package: override PREFIX = /usr
package: override DESTDIR = .build/package
package: clean-package install
	@$(INSTALL_PACKAGES) package
	Scripts/package $(DESTDIR)

.PHONY: clean-package
clean-package:
	@rm -rf .build/package

docs:
	swift build --product shelf $(STRICT)
	.build/debug/shelf help --format markdown >docs/commands.md

# The script reads BASELINE and BASELINE_SCALE, which make passes on in the environment.
bench: release
	@$(INSTALL_PACKAGES) rooms bench
	Scripts/bench $(SHELF) $(BENCH_FOLDER) $(PARTS)

check:
	@$(INSTALL_PACKAGES) build
	swift build --build-tests $(STRICT)

test:
	@$(INSTALL_PACKAGES) build run rooms test
	swift test $(STRICT)

crash-test:
	@$(INSTALL_PACKAGES) build run rooms test
	SHELF_KILLS=1000 swift test $(STRICT) --filter CrashTests

bare-test:
	@$(INSTALL_PACKAGES) bare
	Scripts/bare-test .build/bare $(PARTS)

fuzz:
	@$(INSTALL_PACKAGES) build
	Scripts/fuzz $(TARGETS)

# Only Debian's own node finds the modules of Debian's eslint by itself.
lint:
	@$(INSTALL_PACKAGES) lint
	swift format lint --strict --parallel --recursive $(SWIFT_FILES)
	Scripts/lint-scripts
	NODE_PATH=/usr/share/nodejs eslint --format unix Sources/Server/Page
	tsc

format:
	swift format --in-place --parallel --recursive $(SWIFT_FILES)

clean:
	rm -rf .build
