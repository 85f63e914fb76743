import Support
import TestSupport
import Testing

@Suite struct JSONTests {
    private func fault(in text: String) -> JSON.SyntaxError? {
        do {
            _ = try JSON(parsing: text)
            return nil
        } catch {
            return error
        }
    }

    @Test func whatIsWrittenIsReadBack() throws {
        var random = SeededGenerator(seed: 4)
        let pieces = ["a", "\"", "\\", "\n", "\0", "\u{1B}", "\u{7F}", "\u{9B}", "é", "\u{A0}", "夜", "🎵"]
        for _ in 0..<300 {
            let text = random.text(from: pieces, upTo: 10)
            let values: JSON = [.string(text), .integer(Int(truncatingIfNeeded: random.next())), .number(0.1), .null]
            let written = JSON.object([JSON.Member(text, values)]).text
            #expect(try JSON(parsing: written)[text] == values)
            #expect(written.unicodeScalars.allSatisfy { $0.properties.generalCategory != .control })
        }
    }

    @Test func objectsAndFaultsKnowTheirLines() throws {
        #expect(try JSON(parsing: "[\n{},\n\n{\n}]").array?.map(\.line) == [2, 4])
        #expect(fault(in: "[\n1,\noops]")?.line == 3)
    }

    @Test(arguments: ["", "[1,", "{\"a\":", "[] []"])
    func anythingButOneWholeValueIsRefused(text: String) {
        #expect(fault(in: text)?.isPastLimit == false)
    }

    @Test func nestingStopsAtTheLimit() {
        let nested: (Int) -> String = { String(repeating: "[", count: $0) + String(repeating: "]", count: $0) }
        #expect(fault(in: nested(SizeLimit.nesting)) == nil)
        #expect(fault(in: nested(SizeLimit.nesting + 1))?.isPastLimit == true)
    }
}
