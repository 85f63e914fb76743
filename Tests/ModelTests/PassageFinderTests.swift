import Model
import Support
import TestSupport
import Testing

/// Each page is its paragraphs. One that begins with `~` is a margin.
private func finder(_ pages: [[String]], format: FileFormat = .pdf, outline: [OutlineEntry] = []) -> PassageFinder {
    let made = pages.enumerated().map { number, paragraphs in
        let blocks = paragraphs.map {
            $0.hasPrefix("~") ? PageText.Block(.margin, String($0.dropFirst())) : PageText.Block(.paragraph, $0)
        }
        return Page(number: number + 1, label: "p\(number + 1)", text: PageText(blocks: blocks))
    }
    return PassageFinder(BookText(made, of: format, navigation: Navigation(outline: outline)))
}

private func clipping(_ passage: String, location: Int? = nil, section: String? = nil) -> Annotation {
    var made = Annotation(
        Place(book: 1, at: Locator(format: .unknown, part: 0, quote: Locator.Quote(passage: passage))))
    made.devicePlace = Annotation.DevicePlace(location: location, section: section)
    return made
}

extension PassageFinder {
    fileprivate func found(_ highlight: Annotation) throws -> String? {
        try anchors(of: [highlight])[0].map { "\($0.start.page): \(text.text(in: $0.stretches))" }
    }

    fileprivate func made(_ passage: String, onPage page: Int? = nil) throws -> Annotation {
        let anchor = try #require(places(of: passage, onPage: page).first)
        let locator = Locator(
            format: text.format, part: anchor.start.page, offset: anchor.start.offset,
            quote: quote(of: anchor.stretches))
        return Annotation(Place(book: 1, at: locator))
    }
}

private let lag = "Spring tides lag the full moon by a day and a half on this coast."
private let filler = "The harbour master keeps a ledger of every boat that comes in."
private let other = "Nobody in the village has ever seen the bottom of the channel."

@Test(arguments: [
    ("SPRING  tides\nlag", "Spring tides lag"), ("the full mo-\non", "the full moon"),
    ("\"a day\" and a half", "“a day” and a half"), ("on the ﬁrst coast.", "on the first coast."),
    ("cafe", "café"), ("潮汐", "潮汐"),
])
func spellingDoesNotCount(typed: String, kept: String) throws {
    let book = finder([
        [filler], ["Spring tides lag the full moon by “a day” and a half on the first co\u{AD}ast.", "Un café. 大潮汐表"],
    ])
    #expect(try book.found(clipping(typed)) == "2: \(kept)")
}

@Test func aPassageRunsOverMarginsAndFootnotes() throws {
    let book = finder([
        [
            "~Tide Tables", filler, "Spring tides lag the full moon by a day and a half on this wide and shel-",
            "1 See the almanac.", "~7",
        ],
        ["~Tide Tables", "tered coast. " + other],
    ])
    let anchor = try #require(book.anchors(of: [clipping("on this wide and sheltered coast.")])[0])
    #expect(book.text.text(in: anchor.stretches) == "on this wide and sheltered coast.")
    #expect(anchor.pages == 1...2 && anchor.label == "p1")
    #expect(try book.found(clipping("Tide Tables")) == nil)
}

@Test func theSameWordsAreToldApartByWhatStandsAroundThem() throws {
    let first = finder([[filler + " Low water. " + lag], [other + " Low water. The end of it all came soon."]])
    let second = try first.made("low water", onPage: 2)
    #expect(second.quote?.isRepeated == true)
    let longer = finder(
        [["A preface."], [filler + " Low water. " + lag], [other + " Low water. Something new."]], format: .epub)
    #expect(try longer.found(second) == "3: Low water")
    #expect(try finder([[filler + " Low water. " + lag], ["Gone."]]).found(second) == nil)
}

@Test func aRepeatedSentenceDoesNotMoveToItsTwin() throws {
    let made = try finder([[filler, lag, "One thing follows here, at some length."], [other, lag]]).made(lag, onPage: 2)
    #expect(try finder([[filler, lag, "One thing follows here, at some length."], [other]]).found(made) == nil)
}

@Test func wordsThatStoodTwiceNeedMoreContextThanTheOtherPlaceHad() throws {
    let aspirin = "The usual dose for a grown adult is two tablets a day, taken with plenty of water."
    let warfarin = "The usual dose for a grown adult is two tablets a day, and never with leafy greens."
    let made = try finder([[filler, aspirin], [other, warfarin]]).made("two tablets a day", onPage: 1)
    #expect(try finder([[other, warfarin]]).found(made) == nil)
    #expect(try finder([[filler, aspirin.replacing("two", with: "three")], [other, warfarin]]).found(made) == nil)
    #expect(try finder([[other, warfarin], ["Now in brief: " + aspirin]]).found(made) == "2: two tablets a day")
}

@Test func ofTwoPlacesThatAreAllAlikeTheOneThatIsLeftIsNotTaken() throws {
    let pages = [[filler, lag, other], ["Between."], [filler, lag, other]]
    var made = try finder(pages).made(lag, onPage: 3)
    made.place = Place(book: 1, at: Locator(format: .pdf, part: 3, fraction: 0.78, quote: made.quote))
    #expect(try finder(pages).found(made) == "3: \(lag)")
    #expect(try finder(Array(pages.prefix(2))).found(made) == nil)
    #expect(try finder([["Gone."], ["Between."], pages[2]]).found(made) == "3: \(lag)")
}

@Test func aSentenceIsFollowedWhenItMovesOrIsEdited() throws {
    let made = try finder([[filler, lag, other]]).made(lag)
    #expect(try finder([["All new."], ["New too.", lag]]).found(made) == "2: \(lag)")
    let edited = "Spring tides lag the new moon by a day and a half on this coast."
    #expect(try finder([["A preface."], [filler, edited, other]]).found(made) == "2: \(edited)")
    #expect(try finder([["Elsewhere.", edited, "And so on."], [filler, other]]).found(made) == nil)
}

@Test func aDevicesPassageMayDifferOnlyInWhatSaysNothing() throws {
    let book = finder([
        [filler],
        [
            "Spring tides lag[3] the full moon by a day and a half on this coast.",
            "See rule 17 of the harbour's bylaws before you moor.",
        ],
    ])
    #expect(try book.found(clipping(lag))?.hasPrefix("2: Spring tides lag[3]") == true)
    #expect(try book.found(clipping("Neap tides lag the half moon by a day and a half on this coast.")) == nil)
    for rule in ["1", "18", "170"] {
        #expect(try book.found(clipping("See rule \(rule) of the harbour's bylaws before you moor.")) == nil)
    }
    #expect(try book.found(clipping("ring tide")) == nil)
}

@Test func aDeviceTellsEqualPlacesApartByChapterOrByItsNeighbours() throws {
    let outline = [OutlineEntry(title: "Ebb", page: 1, depth: 0), OutlineEntry(title: "Flood", page: 3, depth: 0)]
    let book = finder([[lag], [filler], [lag], [other]], outline: outline)
    #expect(try book.found(clipping(lag)) == nil)
    #expect(try book.found(clipping(lag, section: "FLOOD")) == "3: \(lag)")
    let three = [clipping(filler, location: 20), clipping(lag, location: 10), clipping(lag, location: 30)]
    #expect(try book.anchors(of: three).map(\.?.start.page) == [2, 1, 3])
}

@Test func aSignAloneIsFoundByItsSurroundings() throws {
    let quote = Locator.Quote(before: "the ledger of every boat", passage: ",", after: "and of every net")
    let comma = Annotation(Place(book: 1, at: Locator(format: .pdf, part: 1, quote: quote)))
    let book = finder([["One, two. He keeps the ledger of every boat, and of every net."]])
    #expect(
        try book.anchors(of: [comma])[0]?.stretches == [TextPoint(page: 1, offset: 43)..<TextPoint(page: 1, offset: 44)]
    )
}

@Test func anyHighlightIsFoundAgainJustWhereItWasMade() throws {
    var random = SeededGenerator(seed: 15)
    let pieces = [
        "tide", "moon ", "é", "e\u{301}", "ß", "ﬃ", "潮", "😀", " ", ", ", "“", "-", "\u{AD}", "\t", "12", "שָׁלוֹם ",
        "low water ",
    ]
    for _ in 0..<300 {
        let pages = (0..<3).map { _ in (0..<3).map { _ in "x" + random.text(from: pieces, upTo: 30) } }
        let book = finder(pages, format: Bool.random(using: &random) ? .pdf : .epub)
        let ends = (0..<2).map { _ in
            TextPoint(page: .random(in: 0...4, using: &random), offset: .random(in: -1...90, using: &random))
        }.sorted()
        let stretches = book.text.byPage([ends[0]..<ends[1]])
        _ = try book.found(clipping(random.text(from: pieces, upTo: 40)))
        guard let start = stretches.first?.lowerBound, let quote = book.quote(of: stretches),
            quote.passage.contains(where: \.isLetter)
        else { continue }
        let made = Annotation(
            Place(book: 1, at: Locator(format: book.text.format, part: start.page, offset: start.offset, quote: quote)))
        let anchor = try #require(book.anchors(of: [made])[0], "\(quote)")
        #expect(anchor.stretches.contains { found in stretches.contains { $0.overlaps(found) } }, "\(quote)")
    }
}
