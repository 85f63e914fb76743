import Support
import TestSupport
import Testing

@Suite struct PathTests {
    @Test(arguments: [
        ["/a/b.tar.PDF", "/a", "b.tar", "pdf"], ["/a/.hidden", "/a", ".hidden", ""], ["b", ".", "b", ""],
        ["/a/", "/", "a", ""], ["/", "/", "", ""],
    ])
    func aPathKnowsItsParts(parts: [String]) {
        let path = Path(parts[0])
        #expect([path.text, path.parent.text, path.stem, path.fileExtension] == parts)
    }

    @Test func dotsNeverLeadAboveTheRoot() {
        #expect(Path("/a/./b/../../../c//d").absolute == Path("/c/d"))
    }

    @Test func aSiblingWithALongerNameIsNotInside() {
        #expect(Path("/books/a.pdf").relative(to: Path("/books")) == Path("a.pdf"))
        #expect(Path("/books2/a.pdf").relative(to: Path("/books")) == nil)
    }

    @Test func bytesThatAreNotUTF8SurviveAsText() {
        var random = SeededGenerator(seed: 5)
        for _ in 0..<500 {
            let path = Path(bytes: (0..<12).map { _ in UInt8.random(in: 1...255, using: &random) })
            #expect(Path(path.text) == path)
        }
    }

    @Test(arguments: [[UInt8](), [0xFF]])
    func aNameThatLooksEscapedIsStillItself(ending: [UInt8]) {
        let path = Path(bytes: Array("Tide\u{10FE80} Log".utf8) + ending)
        #expect(Path(path.text) == path)
    }

    @Test func aZeroByteNamesNoOtherFile() throws {
        let scratch = try Scratch()
        #expect(try !scratch.write("a", "").suffixed("\0.pdf").exists)
    }
}

@Test(arguments: [false, true])
func aQuickReplacementLeavesOnlyTheNewFile(isDisposable: Bool) throws {
    let scratch = try Scratch()
    let file = try scratch.write("folder/other", "").parent.appending("rows")
    for text in ["first", "second"] {
        try file.replaceQuickly(with: Array(text.utf8), isDisposable: isDisposable)
        #expect(try file.contents() == text)
        #expect(try file.parent.children().map(\.name).sorted() == ["other", "rows"])
    }
}
