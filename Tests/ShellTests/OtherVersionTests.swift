import Glibc
import Support
import TestSupport
import Testing

@Test func aChafaFromBeforeTheAnimateFlagDraws() throws {
    let shelf = try ShelfProgram()
    try shelf.importBook("Tide Tables", pages: ["low water"])
    let script = """
        #!/bin/sh
        case "$*" in
            --help) echo '  -d, --duration=SECONDS' ;;
            *--animate*) echo 'chafa: Unknown option --animate' >&2; exit 1 ;;
            *) echo drawn ;;
        esac
        """
    chmod(try shelf.scratch.write("bin/chafa", script).text, 0o755)
    shelf.environment["PATH"] = shelf.scratch["bin"].text
    let terminal = try PseudoTerminal(shelf, ["view", "1", "1"])
    try terminal.expect("drawn")
    #expect(terminal.finish() == .exited(0))
}

@Test(.enabled(if: Environment.program(named: "clang") != nil))
func aSQLiteWithoutSessionsIsNamedAndCanStillRead() throws {
    let shelf = try ShelfProgram.withSampleData()
    let source = try shelf.scratch.write("bare.c", "int sqlite3_compileoption_used(const char *name) { return 0; }\n")
    try #require(shelf.sh("clang -shared -fPIC -o \(source).so \(source)").status == 0)
    shelf.environment["LD_PRELOAD"] = source.text + ".so"
    #expect(try shelf.run("fav", "1").errors.contains("lacks the session extension"))
    #expect(try shelf.titles("books").contains("Tide Tables"))
}

@Test func aListingNeedsNoICUButDoctorNamesItsPackage() throws {
    let shelf = try ShelfProgram()
    try shelf.json("add", "song", "--title", "Ebb", "--artist", "Nobody", "--lyrics", "Out goes the water")
    let major = try shelf.sh("pkg-config --modversion icu-uc").output.prefix(while: \.isNumber)
    shelf.environment["LD_LIBRARY_PATH"] = try shelf.scratch.write("broken/libicuuc.so.\(major)", "").parent.text
    #expect(try shelf.titles("songs") == ["Ebb"])
    let result = try shelf.run("doctor")
    #expect(result.status == 1 && result.errors.contains("install the package libicu\(major) again"))
    let terminal = try PseudoTerminal(shelf, ["browse"])
    try terminal.expect("install the package libicu\(major) again")
    #expect(terminal.finish() == .exited(1) && terminal.isInNormalMode)
}
