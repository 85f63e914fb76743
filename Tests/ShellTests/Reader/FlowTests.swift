import Model
import Support
import Terminal
import TestSupport
import Testing
import TextTools

@testable import Shell

private func pages(_ stored: [String?]) -> BookPages {
    BookPages(count: stored.count, areFixed: false) { number in
        guard let text = stored[number - 1] else {
            throw Failure(.damaged, "read it", because: "it is torn", remedy: "")
        }
        return Page(number: number, label: "", text: PageText(stored: text))
    }
}

private func flow(_ pages: BookPages, columns: Int, reorders: Bool = true, marking word: String? = nil) -> BookFlow {
    let layout = PageLayout(columns: columns, settings: ReaderSettings(reorders: reorders), lastPage: pages.count)
    return BookFlow(pages, layout: layout, marking: word.map { [Query.Text($0)] } ?? [])
}

extension BookFlow {
    fileprivate var painted: [StyledText] {
        lines(from: Position(page: 1, line: 0), count: .max).map { layout.paint($0) }
    }
}

@Suite struct FlowTests {
    @Test func pagesFlowOnWithAMarkAtEachBreak() {
        let gap = String.spaces(32)
        let book = pages([
            "~Tides\n\n:The boats lay", ":still on the mud all that day.\n@continues\n\n:Night fell.", "", nil,
            ":Dawn.",
        ])
        #expect(
            flow(book, columns: 36).painted.map(\.plain) == [
                "The boats lay still on the      p. 2", "mud all that day.", "", "Night fell.", "\(gap)p. 3",
                "Page 3 has no text.", "\(gap)p. 4", "Could not read page 4: it is torn.", "\(gap)p. 5",
                "Dawn.",
            ])
    }

    @Test func proseIsCentredOnAWideScreen() {
        let lines = flow(pages([":" + String(repeating: "ebb ", count: 40)]), columns: 200).painted
        #expect(lines[0].plain.hasPrefix(String.spaces(64) + "ebb") && lines[0].width == 64 + 71)
    }

    @Test func aJumpReadsOnlyNearbyPagesThoughTheBookIsOneParagraph() {
        var read: Set<Int> = []
        let book = BookPages(count: 5000, areFixed: false) { number in
            read.insert(number)
            let text = ":" + String(repeating: "ebb and flood ", count: 20) + "end\n@continues"
            return Page(number: number, label: "", text: PageText(stored: text))
        }
        let view = Viewport(flow(book, columns: 80), height: 23, at: TextPoint(page: 4007, offset: 14))
        #expect(view.row(of: view.point) == 0 && view.lines.count == 23 && read.count < 40)
    }

    @Test func aMatchIsMarkedAcrossALineAndAPage() {
        let found = flow(pages([":at the har\u{AD}", ":bour wall\n@continues"]), columns: 80, marking: "harbour")
        #expect(found.matches(onPage: 1) == [TextPoint(page: 1, offset: 7)...TextPoint(page: 2, offset: 3)])
        #expect(found.painted[0].rendered(inColour: true).contains("\u{1B}[7;33mharbour\u{1B}[0m"))
    }

    @Test func scrollingShowsEveryLineAndResizingNeverDrifts() {
        var random = SeededGenerator(seed: 3)
        let pieces = ["tide ", "harbour ", "ebb ", "港", "בוקר ", "\n\n:x", "\n/y", "\n+a\t", "\n|z", "\n~9\n:w"]
        for _ in 0..<20 {
            let book = pages(
                (0..<6).map { _ -> String? in
                    let choices: [String?] = [
                        nil, "", ":v\n@continues", ":u \(random.text(from: pieces, upTo: 60))", ":t\n@continues\n:s",
                    ]
                    return choices.randomElement(using: &random) ?? nil
                })
            let narrow = flow(book, columns: 30)
            let all = narrow.lines(from: .init(page: 1, line: 0), count: .max)
            #expect(all.compactMap(\.pageMark).last == 6 && narrow.painted.allSatisfy { $0.width <= 30 })
            var view = Viewport(narrow, height: 5, at: TextPoint(page: 1))
            for number in all.indices {
                let (point, shown) = (view.point, view.lines)
                #expect(shown == Array(all[number...].prefix(5)))
                view.refit(to: flow(book, columns: Int.random(in: 10...200, using: &random)), height: 9)
                #expect(view.point == point && view.row(of: point) != nil)
                view.refit(to: narrow, height: 5)
                #expect(view.lines == shown)
                view.scroll(by: 1)
            }
        }
    }

    @Test func hebrewIsWrappedAndThenPutInOrder() {
        let book = pages([":אבג (דה) 12 ab וזח טי.\n@strong 0 3"])
        let lines = flow(book, columns: 16).painted
        #expect(lines.map { Array($0.plain) } == [Array(" ab 12 (הד) גבא"), Array("        .יט חזו")])
        #expect(lines[0].rendered(inColour: true).hasSuffix("\u{1B}[1mגבא\u{1B}[0m"))
        #expect(
            flow(book, columns: 16, reorders: false).painted.map(\.plain) == [" אבג (דה) 12 ab", "        וזח טי."])
        #expect(flow(pages([":the word אבג stays"]), columns: 30).painted[0].plain == "the word גבא stays")
    }

    @Test func aTerminalThatReordersIsKnown() {
        #expect(ReaderSettings.terminalReorders { ["VTE_VERSION": "7006"][$0] } == true)
        #expect(ReaderSettings.terminalReorders { ["VTE_VERSION": "5202", "TERM_PROGRAM": "tmux"][$0] } == false)
    }

    @Test func chaptersAreFoundInsidePartsButNotInsideChapters() {
        let outline: [OutlineEntry] = [
            .init(title: "Preface", page: 1, depth: 0), .init(title: "Thanks", page: 2, depth: 1),
            .init(title: "Tides", page: 4, depth: 0), .init(title: "Ebb", page: 5, depth: 1),
            .init(title: "Mud", page: 9, depth: 2), .init(title: "Flood", page: 30, depth: 1),
        ]
        #expect(
            Navigation(outline: outline).chapters(pageCount: 90).map(\.title) == ["Preface", "Tides", "Ebb", "Flood"])
    }

    @Test(arguments: [
        (120, "The Keeper's Long Ledger · The Age of the Tide", "? keys  p. 41 of 300 (printed xii)  13%"),
        (80, "The Keeper's Long Ledger · The Age of the Tide", "p. 41 of 300 (xii)  13%"),
        (50, "The Age of the Tide", "? keys  41/300 (xii) 13%"), (24, "The Age of th…", "41 13%"),
    ])
    func theStatusLineKeepsTheChapterAsItNarrows(columns: Int, left: String, right: String) {
        let status = StatusLine(
            title: "The Keeper's Long Ledger", chapter: "The Age of the Tide", page: 41, pageCount: 300, printed: "xii")
        let parts = status.parts(columns: columns, layout: PageLayout(columns: columns, settings: ReaderSettings()))
        #expect(parts.left == left && parts.right == right)
    }

    @Test func thePlaceIsNotWrittenWhileAHitIsLookedAt() {
        var keeper = PlaceKeeper(visiting: 7)
        for page in [7, 6] { keeper.note(TextPoint(page: page, offset: 9), isScrolling: true) }
        var taken = [keeper.take()]
        for page in [8, 7] { keeper.note(TextPoint(page: page), isScrolling: true) }
        taken += [keeper.take(), keeper.take()]
        #expect(taken == [nil, TextPoint(page: 7), nil])
    }

}
