import Formats
import Model
import Support
import TestSupport
import Testing
import TextTools

@Suite struct FormatTests {
    static let examples: [(Format, String)] = [
        (.feed, "[\n{\"title\": \"Été\", \"authors\": \"Vell, A., Bo Tarn\", \"pdf_url\": \"../a%20b.pdf\"}\n]\n"),
        (.lyrics, "[ti:Été]\n[offset:+5]\n[00:01.00][00:09.00]Déjà <00:02.00>vu\n\n[00:05.00]là\n"),
        (.m3u, "#EXTM3U\n#EXTINF:-1 group-title=\"a;b\",Été\nhttp://a.example/\n"),
        (.table, "sep=;\nTitle;Artist;Lyrics;Year\nÉté;\"A \"\"B\"\"\";\"[00:01.00]Déjà\nvu\";2001,0\n"),
        (.table, "kind,title,authors,url,isbn,details\nbook,Été,\"[\"\"A\"\"]\",a.pdf,=\"01\",{}\n"),
        (.table, "Book Id,Title,Author,My Rating\n7,\"Été (Sea, #1)\",A,0\n"),
        (.table, "uuid,title,authors,identifiers,pubdate\nu,Été,A && B & C,isbn:1,2001-01-01\n"),
        (.pls, "[playlist]\nFile1=http://a.example/\nTitle1=Été (1)\nFile2=mms://b.example\nTitle2=Été [2]\n"),
        (.pyradio, "# name,url\nJazz,-\n\"Été, \"\"live\"\"\",http://a.example/,,http://a.example/i.png\n"),
        (
            .xspf,
            "<?xml version=\"1.0\"?>\n<playlist><trackList>\n<track><title>Été &amp; co</title>\n"
                + "<location>http://a.example/</location></track></trackList></playlist>\n"
        ),
    ]

    private func recognise(_ text: String, _ name: String) -> Format? {
        Format.recognise(start: Array(text.utf8), fileName: name)
    }

    @Test(arguments: examples)
    func encodingAndLineEndsMakeNoDifference(format: Format, text: String) throws {
        let clean = try format.read(text)
        #expect(clean.drafts.count == 1)
        let variants: [[UInt8]] = [
            Array(("\u{FEFF}" + text).utf8), Array(text.lines.joined(separator: "\r\n").utf8),
            Array(text.lines.joined(separator: "\r").utf8), text.unicodeScalars.map { UInt8($0.value) },
            [0xFF, 0xFE] + text.utf16.flatMap { [UInt8($0), 0] }, text.utf16.flatMap { [0, UInt8($0)] },
        ]
        for bytes in variants {
            #expect(Format.recognise(start: bytes, fileName: "download") == format)
            #expect(try format.read(bytes, from: .file("/lists/list")) == clean)
        }
    }

    @Test(arguments: [
        ("%PDF-1.4\n", "a.json", Format.pdf), (#"{"Title": "T"}"#, "a.pdf", .feed), ("http://a.example/x", "a", .m3u),
        ("words", "Ana - Salt.TXT", .lyrics), ("[ti:T]\n[ar:A]\na\nb\nc", "a.txt", .lyrics),
    ])
    func contentCountsForMoreThanTheName(text: String, name: String, format: Format) {
        #expect(recognise(text, name) == format)
    }

    @Test(arguments: [
        ("README.txt", "Files begin with %PDF-1.4 or\n#EXTM3U\nhttp://a.example"), ("empty.txt", ""),
        ("package.json", #"{"name": "a", "author": "B", "config": {"title": "C"}}"#), ("numbers.json", "[1, 2]"),
        ("schema.json", #"{"$schema": "x", "title": "T"}"#), ("settings.json", "{}"), ("a.ini", "[main]\nx=1"),
        ("run.log", "[12:30:45] started\n[12:30:46] done"), ("Ana - Salt.png", "\u{89}PNG\r\n\0\0\0\0"),
    ])
    func unrelatedFilesArePassedOver(name: String, text: String) {
        #expect(recognise(text, name) == nil)
    }

    @Test(arguments: [
        ("a.json", ""), ("a.json", #"[{"tit"#), ("a.json", #"[{"title": "A","#), ("a.json", "<html>"), ("a.PDF", ""),
        ("a.pdf", "<html>"), ("a.lrc", ""), ("a.m3u", ""), ("a.m3u8", "song.mp3"),
    ])
    func brokenFilesAreReported(name: String, text: String) throws {
        let parsed = try #require(recognise(text, name)).read(text)
        #expect(parsed.drafts.isEmpty && parsed.problems.count == 1)
    }

    @Test(arguments: examples)
    func noDamageCrashesAReader(format: Format, text: String) {
        var random = SeededGenerator(seed: 7)
        let signs = Array("[]{}<>\":,.-%/\\#9\n\r\0 ".utf8) + [0x81, 0xC3, 0xFF]
        for _ in 0..<1500 {
            var bytes = Array(text.utf8)
            for _ in 0..<Int.random(in: 1...4, using: &random) {
                let start = Int.random(in: 0...bytes.count, using: &random)
                let end = min(bytes.count, start + ([0, 1, 2, 99].randomElement(using: &random) ?? 0))
                let count = [0, 1, 1, 25].randomElement(using: &random) ?? 0
                bytes.replaceSubrange(
                    start..<end, with: repeatElement(signs.randomElement(using: &random) ?? 0, count: count))
            }
            _ = Format.recognise(start: bytes, fileName: "a.json")
            let source: Source = Bool.random(using: &random) ? .file("/a") : .web("http://a.example")
            #expect(failureKind { try format.read(bytes, from: source) } != .program)
        }
    }

    @Test func theSampleDataIsReadWithoutProblems() throws {
        let files = try Project.sampleData.children() + Project.sampleData.appending("songs").children()
        let parsed = try files.filter { !$0.isFolder }.compactMap(Format.read(file:))
        let items = parsed.flatMap(\.drafts).map(\.item)
        #expect(parsed.flatMap(\.problems).isEmpty)
        #expect([Kind.book, .song, .station].map { kind in items.count(where: { $0.kind == kind }) } == [6, 12, 5])
        for item in items where item.kind == .book {
            #expect(item.book?.file?.path.exists == true && item.picture.path?.exists == true)
        }
    }
}
