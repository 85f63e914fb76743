import Model
import Support
import TestSupport
import Testing
import TextTools

private func lines(_ stored: String, width: Int, room: Int? = nil) -> [PageText.Line] {
    Typesetter(width: width, room: room ?? width).lines(of: PageText(stored: stored).paragraphs(onPage: 1))
}

private func texts(_ stored: String, width: Int, room: Int? = nil) -> [String] {
    lines(stored, width: width, room: room).map(\.text)
}

@Suite struct TypesettingTests {
    @Test func eachKindOfBlockHasItsShape() {
        let stored = """
            /The gulls go over the harbour wall
            /And home

            >    Mind the tide, she said to us all.

            *12.\tCoil the rope and stow it aft.

            #A gull on a post by the quay

            :* * *
            """
        #expect(
            texts(stored, width: 24) == [
                "The gulls go over the", "   harbour wall", "And home", "", "  │ Mind the tide, she",
                "  │ said to us all.",
                "", "12. Coil the rope and", "    stow it aft.", "", "▣ A gull on a post by", "  the quay", "",
                "         * * *",
            ])
    }

    @Test func spansSurviveWrappingAndWordBreaks() {
        let laidOut = lines(":e\u{301}bb har\u{AD}bour wall\n@emphasis 5 13\n@link 14 18 page 3 1", width: 8)
        #expect(laidOut.map(\.text) == ["e\u{301}bb", "harbour", "wall"])
        #expect(laidOut.map { $0.glyphs.count { $0.look == .emphasis } } == [0, 7, 0])
        #expect(laidOut.map(\.start?.offset) == [0, 5, 14])
        #expect(laidOut[2].glyphs.allSatisfy { $0.link?.destination == .text(.page(3, block: 1)) })
    }

    @Test func marginsAreLeftOutButCounted() {
        #expect(lines("~Tides\n\n:Ebb", width: 20).map(\.start?.offset) == [6])
    }

    @Test func longCodeIsFoldedOnlyWhenItExceedsTheRoom() {
        let code = "|  moor --force --berth=north-quay  # now"
        #expect(texts(code, width: 10, room: 40) == [String(code.dropFirst())])
        #expect(texts(code, width: 10, room: 24) == ["  moor --force", "  ↪ --berth=north-quay", "  ↪ # now"])
    }

    @Test func proseBreaksAfterDashesButNotInsideOptionsAndPaths() {
        #expect(texts(":the sea-wall—grey", width: 9) == ["the sea-", "wall—grey"])
        #expect(texts(":run --force in /usr/lib", width: 10) == ["run", "--force in", "/usr/lib"])
    }

    @Test func japaneseWrapsWithoutSpacesAndKeepsItsPunctuation() {
        #expect(texts(":夜の港は、「静か」だ。", width: 8) == ["夜の港", "は、「静", "か」だ。"])
    }

    @Test func cellsWrapInsideTheirColumnsAndKeepTheirLineBreaks() {
        let play =
            "+Ana\tThe tide is out and the boats all lie on the mud. Exit.\n@break 53 54\n+Old Tobermory\tSo it is."
        #expect(
            texts(play, width: 40) == [
                "Ana        The tide is out and the boats", "           all lie on the mud.", "           Exit.", "",
                "Old        So it is.", "Tobermory",
            ])
    }

    @Test func tooManyColumnsAreStacked() {
        #expect(
            texts("+harbour\tlantern\tcockles\tmussels", width: 20) == [
                "harbour", "  lantern", "  cockles", "  mussels",
            ])
    }

    @Test func nothingIsLostOrTooWideAtAnyWidth() {
        var random = SeededGenerator(seed: 7)
        let pieces = [
            "tide", "harbourmaster", " ", " ", " ", "-", "—", "港", "。", "שלום", "بحر", "e\u{301}", "\t", "\u{AD}", "(",
            "1.",
            "\n:", "\n\n:", "\n*", "\n+", "\n+", "\n|      ", "\n/  ", "\n>    ", "\n#", "\n=", "\n@strong 2 9\n:",
        ]
        for _ in 0..<300 {
            let stored = ":" + random.text(from: pieces, upTo: 60)
            let width = Int.random(in: 9...60, using: &random)
            func ink(_ lines: [PageText.Line]) -> [TextPoint] {
                lines.flatMap(\.glyphs).filter { !$0.character.isWhitespace }.compactMap(\.point).sorted()
            }
            let laidOut = lines(stored, width: width)
            #expect(laidOut.allSatisfy { $0.width <= width }, "\(width) \(stored)")
            #expect(ink(laidOut) == ink(lines(stored, width: 5000)), "\(width) \(stored)")
        }
    }

    @Test(
        arguments: [
            (":The boats lay still on the", ":mud all day.", "The boats lay still on the mud all day."),
            (":The har-", ":bour.", "The harbour."), (":An Anglo-", ":Saxon.", "An Anglo-Saxon."),
            (":A sea-wall, a sea-", ":wall.", "A sea-wall, a sea-wall."),
            (":The boats lay on the\n\n:1 At low water.\n\n~12", "~Tides\n\n:mud.", "The boats lay on the mud."),
            (":夜の港には小さな船がいくつも静かに並んで", ":いた。", "夜の港には小さな船がいくつも静かに並んでいた。"),
            (":The boats lay still on the mud.", ":ebb is a term.", nil),
            (":The boats lay on the mud", ":Next morning.", nil),
            ("=The boats lie on the mud", ":at low water.", nil), (":Figure 2", ":the harbour", nil),
            (":The boats lay still on the", "|mud()", nil),
            (":The boats lay on the\n\n*2\tAt low water.", ":mud.", "The boats lay on the mud."),
            (":These are the things to do\n\n*1.\tCoil the rope.", ":ebb is a term.", nil),
        ] as [(String, String, String?)])
    func aBreakBetweenFixedPagesIsJudged(first: String, second: String, joined: String?) {
        let earlier = PageText(stored: first).paragraphs(onPage: 1)
        let later = PageText(stored: second).paragraphs(onPage: 2)
        let whole = PageJoin(from: earlier, to: later, arePagesFixed: true).map { join in
            var paragraph = earlier[join.paragraph]
            paragraph.append(later[0], as: join)
            return Typesetter(width: 99).lines(of: [paragraph])[0]
        }
        #expect(whole?.text == joined && (whole == nil || whole?.pageMark == 2))
        #expect(PageJoin(from: earlier, to: later, arePagesFixed: false) == nil)
    }
}
