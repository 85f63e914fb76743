# PACKAGES=installed skips the check for system packages.
INSTALL_PACKAGES := $(if $(PACKAGES),true,Scripts/install-packages)
SHELF := .build/release/shelf
SCRATCH := .build/sample-library
SWIFT_FILES := Package.swift Sources Tests
STRICT := -Xswiftc -warnings-as-errors

.PHONY: run release check test crash-test fuzz lint format clean

run: release
	@rm -rf $(SCRATCH)
	@$(SHELF) --library $(SCRATCH) import sample-data
	@PAGER=cat $(SHELF) --library $(SCRATCH) books
	@$(SHELF) --library $(SCRATCH)

release:
	@$(INSTALL_PACKAGES) build run
	swift build -c release --product shelf --static-swift-stdlib

check:
	@$(INSTALL_PACKAGES) build
	swift build --build-tests $(STRICT)

test:
	@$(INSTALL_PACKAGES) build run test
	swift test $(STRICT)

crash-test:
	@$(INSTALL_PACKAGES) build run test
	SHELF_KILLS=1000 swift test $(STRICT) --filter CrashTests

fuzz:
	@$(INSTALL_PACKAGES) build
	Scripts/fuzz $(TARGETS)

lint:
	swift format lint --strict --parallel --recursive $(SWIFT_FILES)

format:
	swift format --in-place --parallel --recursive $(SWIFT_FILES)

clean:
	rm -rf .build
