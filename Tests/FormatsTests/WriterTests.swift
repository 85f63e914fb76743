import Formats
import Model
import Support
import TestSupport
import Testing
import TextTools

@Suite struct WriterTests {
    private static let pieces: [String] = [
        "Ana", "Vell", "é", "夜", " ", ",", ", ", ";", " & ", " and ", "\"", "'", "=", "+", "-", "@", "\t", "\n", "|",
        "[\"", "\"]", "[00:01.00]", "[ti:x]", "%20", "#", "?", ":", "N/A", "4.0", "\u{301}", "\\", "=\"",
    ]

    /// Items as the library would keep them, full of what formats use as syntax.
    private func items(of kinds: [Kind], seed: UInt64) -> [Item] {
        var random = SeededGenerator(seed: seed)
        func text() -> String { random.text(from: Self.pieces, upTo: 5) }
        func maybe<Value>(_ value: Value) -> Value? { Bool.random(using: &random) ? value : nil }
        return (0..<600).compactMap { number in
            var item = Item(title: text(), content: .blank(kinds[number % kinds.count]), tags: [text(), text()])
            item.creators = [text(), text()]
            item.url = maybe("http://a.example/" + text())
            item.isFavourite = maybe(true) ?? false
            for key in ["isbn", "rating", "album", "year", "description", "x" + text()] {
                item.details[key] = maybe(text())
            }
            item.picture = maybe(Picture(url: "http://a.example/" + text())) ?? Picture(path: Path("/c/a" + text()))
            if item.url == nil {
                item.book?.file = ItemFile(path: Path(bytes: Array("/lists/a\(text())".utf8) + [0xFF]))
            }
            item.station?.mirrors = ["mms://b.example/" + text(), "mms://c.example"]
            item.video?.description = text()
            item.video?.published = maybe(Timestamp(seconds: 1_700_000_000 + number))
            let timed = LRC.parse("[00:01.50]Salt\n[Chorus]\n[00:03.125]Tin é").lyrics
            item.song?.lyrics = maybe(timed) ?? Lyrics(text: text(), timedLines: maybe(timed.timedLines) ?? [])
            return try? item.validated()
        }
    }

    private func readBack(_ text: String, as format: Format) throws -> [Item] {
        #expect(Format.recognise(start: Array(text.utf8), fileName: "export") == format)
        let parsed = try format.read(text)
        #expect(parsed.problems.isEmpty && parsed.notices.isEmpty)
        return try parsed.drafts.map { try $0.item.validated() }
    }

    private func expectSame(_ read: [Item], _ written: [Item]) {
        #expect(read.count == written.count && read.count > 100)
        if let (one, other) = zip(read, written).first(where: { $0 != $1 }) { #expect(one == other) }
    }

    @Test(arguments: [Kind.allCases] + Kind.allCases.map { [$0] })
    func aTableComesBackUnchanged(kinds: [Kind]) throws {
        let items = items(of: kinds, seed: 1)
        let writer = TableWriter(kinds: Set(kinds))
        expectSame(try readBack(writer.header + items.map(writer.row).joined(), as: .table), items)
    }

    @Test(arguments: ["=1+1", "+1", "-1", "@A1", "'Round"])
    func aFormulaStaysText(title: String) {
        #expect(TableWriter().row(for: Item(title: title, content: .blank(.book))).hasPrefix("book,'\(title),"))
    }

    @Test(arguments: [nil, Path("/lists")])
    func aFeedComesBackUnchangedButForFavourites(folder: Path?) throws {
        var items = items(of: [.book], seed: 2)
        var writer = FeedWriter(folder: folder)
        let text = FeedWriter.header + items.compactMap { writer.entry(for: $0) }.joined() + FeedWriter.footer
        for index in items.indices { items[index].isFavourite = false }
        expectSame(try readBack(text, as: .feed), items)
    }

    @Test func anArchiveComesBackUnchangedWithItsHistory() throws {
        var items = items(of: Kind.allCases, seed: 4)
        let time = Timestamp(seconds: 1_700_000_000)
        // An archive's paths are read as absolute ones, and these end in any text.
        for index in items.indices {
            items[index].picture.path = items[index].picture.path?.absolute
            let file = items[index].book?.file.map { ItemFile(path: $0.path.absolute) }
            items[index].book?.file = file
        }
        let histories = items.enumerated().map { number, item in
            ItemHistory(
                origins: [OriginRecord(origin: Origin(source: "feed", key: item.title), digest: "d", tags: item.tags)],
                position: item.kind == .book ? (number + 1, 1) : nil,
                annotations: item.kind == .book
                    ? [Annotation(Place(book: item.id, page: number + 2), note: item.title, added: time)] : [])
        }
        let heard = items.map { HeardSong(artist: "Ana", title: $0.title, station: "Night", time: time) }
        let entries = zip(items, histories).map { Archive.entry(for: $0, history: $1).text }
        let text = Archive.opening + entries.joined(separator: ",\n") + Archive.closing(heard: heard)
        expectSame(try readBack(text, as: .archive), items)
        let parsed = try Format.archive.read(text)
        #expect(parsed.drafts.map(\.history) == histories && parsed.heard == heard)
    }

    @Test func everyStationIsOneM3UEntry() throws {
        let items = items(of: [.station], seed: 3)
        let read = try readBack(M3UWriter.header + items.compactMap(M3UWriter.entry).joined(), as: .m3u)
        #expect(read.map(\.url) == items.map(\.url))
        #expect(zip(read, items).allSatisfy { $0.title == $1.title || $1.title.utf8.contains(UInt8(ascii: "=")) })
    }

    @Test func nothingForgesAnM3UEntryOrAttribute() throws {
        let forgery = "\" tvg-logo=\"http://b.example\",B\r\nhttp://b.example\n#EXT-X-A"
        let item = Item(title: forgery, content: .station(Station(url: "http://a.example/\nb")), tags: [forgery])
        let entry = try #require(M3UWriter.entry(for: item))
        #expect(entry.lines.count == 2 && !entry.contains("tvg-logo=\""))
        #expect(try Format.m3u.read(entry).drafts.map(\.item.picture) == [Picture()])
    }
}
