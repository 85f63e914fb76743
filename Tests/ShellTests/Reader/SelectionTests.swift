import Model
import Support
import Terminal
import TestSupport
import Testing
import TextTools

@testable import Shell

/// Pages in their stored form, with all that a selection needs.
private struct Book {
    let pages: BookPages
    let words: BookWords
    let text: BookText

    init(_ stored: String..., areFixed: Bool = false) {
        let all: [Page] = stored.enumerated().map { Page(number: $0 + 1, label: "", text: PageText(stored: $1)) }
        pages = BookPages(count: all.count, areFixed: areFixed) { all[$0 - 1] }
        words = BookWords(pages)
        text = BookText(all, of: areFixed ? .pdf : .epub)
    }

    func flow(columns: Int) -> BookFlow {
        BookFlow(pages, layout: PageLayout(columns: columns, settings: ReaderSettings(), lastPage: pages.count))
    }

    func lines(columns: Int) -> [PageText.Line] {
        flow(columns: columns).lines(from: .init(page: 1, line: 0), count: .max)
    }

    func firstSentence() throws -> TextSelection {
        let start = try #require(lines(columns: 80).flatMap(\.glyphs).compactMap(words.spot(of:)).first)
        return TextSelection(from: start, among: words)
    }

    func sentences() throws -> [String] {
        sequence(first: try firstSentence()) { last in
            words.sentence(beside: last.first, forwards: true).map { TextSelection(from: $0, among: words) }
        }.map { text.text(in: $0.stretches) }
    }

    /// What is selected after each move.
    func passages(after moves: [(PageText.Unit, Bool)], movingStart: Bool = false) throws -> [String] {
        var selection: TextSelection = try firstSentence()
        selection.move(start: movingStart)
        return moves.map { unit, forwards in
            selection.move(by: unit, forwards: forwards)
            return text.text(in: selection.stretches)
        }
    }

    func painted(_ overlay: Overlay, columns: Int = 40) -> [StyledText] {
        lines(columns: columns).map { flow(columns: columns).layout.paint($0, overlay: overlay) }
    }

    func highlight(_ offsets: Range<Int>, id: Int, _ colour: Annotation.Colour, note: String = "") -> PlacedNote {
        let stretch = TextPoint(page: 1, offset: offsets.lowerBound)..<TextPoint(page: 1, offset: offsets.upperBound)
        let locator = Locator(format: .epub, part: 1, quote: text.quote(of: [stretch]))
        return PlacedNote(
            book: Item(title: "Tide Tables", content: .book(.init())),
            annotation: Annotation(id: id, Place(book: 1, at: locator), note: note, colour: colour),
            anchor: text.anchor(at: stretch.lowerBound, covering: [stretch]))
    }
}

@Suite struct SelectionTests {
    @Test func sentencesEndWhereAReaderWouldEndThem() throws {
        let book = Book(
            "~Tides\n\n=Ebb\n\n:“Row!” said Mr. J. Vell. It was late.\n\n*1.\tMoor it.\n\n|a. B = c\n|end\n\n+Cod\tLing. Hake"
        )
        #expect(
            try book.sentences() == [
                "Ebb", "“Row!” said Mr. J. Vell.", "It was late.", "Moor it.", "a. B = c", "end", "Cod", "Ling.",
                "Hake",
            ])
    }

    @Test func theEndGrowsAndShrinksByEachUnit() throws {
        let book = Book(":Low water. The mud—grey, well-worn—shone. Gulls came.\n\n:Night fell.")
        #expect(
            try book.passages(after: [
                (.word, true), (.word, true), (.word, true), (.letter, false), (.sentence, true), (.sentence, false),
                (.paragraph, true), (.paragraph, true), (.word, true),
            ]).map { String($0.suffix(9)) } == [
                "ater. The", " The mud—", "mud—grey,", " mud—grey", "rn—shone.", "ow water.", "lls came.", "ght fell.",
                "ght fell.",
            ])
    }

    @Test func theStartPushesTheEndAlong() throws {
        let book = Book(":Low water. The mud shone. Gulls came.")
        #expect(
            try book.passages(
                after: [(.word, true), (.word, true), (.word, true), (.sentence, false), (.sentence, false)],
                movingStart: true)
                == ["water.", "The mud shone.", "mud shone.", "The mud shone.", "Low water. The mud shone."])
    }

    @Test func textWithoutSpacesHasWordsAndSentences() throws {
        let book = Book(":今天天气很好。「港口」没有船！")
        #expect(try book.sentences() == ["今天天气很好。", "「港口」没有船！"])
        #expect(try book.passages(after: [(.word, true), (.letter, true)]) == ["今天天气很好。「港口」", "今天天气很好。「港口」没"])
    }

    @Test func aWordThatABreakCutIsOneWord() throws {
        let book = Book(":Go. To the har\u{AD}", ":bour wall.\n@continues")
        #expect(
            try book.passages(after: [(.word, true), (.word, true), (.word, true), (.word, false)]).suffix(2)
                == ["Go. To the harbour", "Go. To the"])
    }

    @Test func footnotesUnderACutParagraphArePassedOver() throws {
        let book = Book(
            ":The boats lay still in the har-\n\n:1 All but the ferry. It never rests.\n\n~7",
            "~Tides\n\n:bour all day.\n\n:Night fell.", areFixed: true)
        let cut: String = "The boats lay still in the harbour all day."
        #expect(try book.sentences() == [cut, "1 All but the ferry.", "It never rests.", "Night fell."])
        #expect(try book.passages(after: [(.word, true)]) == [cut + "\nNight"])
        var selection: TextSelection = try book.firstSentence()
        selection.move(byLines: 1, in: book.flow(columns: 80))
        #expect(book.text.text(in: selection.stretches) == cut + "\nNight fell." && selection.stretches.count == 2)
        // One that begins in them stays in them.
        let note = try #require(book.words.sentence(beside: selection.first, forwards: true))
        selection = TextSelection(from: note, among: book.words)
        for _ in 0..<3 { selection.move(byLines: 1, in: book.flow(columns: 80)) }
        #expect(book.text.text(in: selection.stretches) == "1 All but the ferry. It never rests.")
    }

    @Test func whatIsDrawnAsSelectedIsWhatIsHandedOver() throws {
        var random = SeededGenerator(seed: 11)
        let pieces = [
            "tide ", "Ebb. ", "har-bour ", "港口。", "בוקר ", "e\u{301}b ", "\n\n:x", "\n/y", "\n+a\tb", "\n|z",
            "\n~9\n:w",
        ]
        let units: [PageText.Unit] = [.letter, .word, .sentence, .paragraph]
        for _ in 0..<12 {
            func page() -> String { ":u " + random.text(from: pieces, upTo: 25) + "v" }
            let book = Book(page(), ":t\n@continues\n" + page(), "", page())
            let flow: BookFlow = book.flow(columns: Int.random(in: 14...60, using: &random))
            let glyphs: [PageText.Glyph] = flow.lines(from: .init(page: 1, line: 0), count: .max).flatMap(\.glyphs)
            var selection: TextSelection = try book.firstSentence()
            for _ in 0..<25 {
                let forwards: Bool = Int.random(in: 0..<3, using: &random) > 0
                switch Int.random(in: 0..<7, using: &random) {
                case 4: selection.move(byLines: forwards ? 1 : -1, in: flow)
                case 5: selection.moveToEdgeOfLine(forwards: forwards, in: flow)
                case 6: selection.move(start: !selection.movesStart)
                case let number: selection.move(by: units[number], forwards: forwards)
                }
                let stretches: [Range<TextPoint>] = selection.stretches
                let drawn: [Character] = glyphs.filter { glyph in
                    !glyph.look.contains(.aside) && stretches.contains { glyph.point.map($0.contains) == true }
                }.map(\.character).filter { !$0.isWhitespace }
                #expect(selection.first <= selection.last && !drawn.isEmpty)
                #expect(drawn.sorted() == book.text.text(in: stretches).filter { !$0.isWhitespace }.sorted())
            }
        }
    }

    @Test func theShorterOfTwoHighlightsIsDrawnOverTheOtherAndANoteHasASign() {
        let book = Book(":The boats lay still on the mud all that day, and night fell.")
        let notes = [book.highlight(4..<43, id: 1, .yellow, note: "Why?"), book.highlight(14..<19, id: 2, .green)]
        let lines: [StyledText] = book.painted(Overlay(highlights: BookHighlights(notes)))
        #expect(lines.map(\.plain) == ["✎The boats lay still on the mud all", "▌that day, and night fell."])
        #expect(lines[0].rendered(inColour: true).contains("229mboats lay \u{1B}[0m\u{1B}[4;38;5;16;48;5;157mstill"))
    }

    @Test func labelsLeaveTheWordsToBeRead() {
        let labels: [TextPoint: Character] = [TextPoint(page: 1): "1", TextPoint(page: 1, offset: 4): "2"]
        let overlay = Overlay(selected: [TextPoint(page: 1)..<TextPoint(page: 1, offset: 1)], labels: labels)
        #expect(Book(":Go. Row.").painted(overlay).map(\.plain) == ["1Go.2Row."])
        let unspaced = Book(":今天天气很好")
        let row = unspaced.flow(columns: 40).layout.labelRow(over: unspaced.lines(columns: 40)[0], overlay: overlay)
        #expect(row?.plain == " 1       2")
    }

    @Test func noLabelMeansSomethingElseAndEveryListOfKeysFitsASmallScreen() {
        #expect(SelectionAction.labels.allSatisfy { SelectionAction(.character($0), isRightToLeft: false) == nil })
        for keys in [ReaderAction.definitions, ReaderAction.highlightDefinitions, SelectionAction.definitions] {
            #expect(keys.count <= 23 && keys.allSatisfy { $0.term.count <= 10 && $0.meaning.count <= 38 })
        }
    }
}
