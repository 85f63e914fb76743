import Glibc
import Support
import TestSupport
import Testing

/// The real program, in 1 GiB of address space, refuses what is past each limit of `docs/` and names the limit.
@Suite struct LimitTests {
    struct Input: Sendable, CustomTestStringConvertible {
        let name: String
        let start: String
        var piece: String = ""
        var count: Int = 0
        var end: String = ""
        /// The size to which the file is extended with a hole.
        var megabytes: Int?
        let limit: String

        var testDescription: String { name }
    }

    private static let archive: String = #"{"format":"shelf","version":1,"items":["#
    private static let playlist: String = "<playlist><trackList>"
    private static let pastLine: Int = SizeLimit.line.bytes + 1

    static let inputs: [Input] = [
        Input(name: "large.m3u", start: "#EXTM3U", piece: "\n", count: 70_000, megabytes: 257, limit: "256 MB"),
        Input(name: "large.lrc", start: "", piece: "[00:01.00]a\n", count: 90_000, limit: "1 MB"),
        Input(
            name: "repeats.lrc", start: "[ti:a]\n[ar:b]\n" + String(repeating: "[00:01.00]", count: 1100), piece: "a",
            count: 1000, limit: "1 MB"),
        Input(name: "large.pdf", start: "%PDF-1.4\n", megabytes: 2049, limit: "2 GB"),
        Input(name: "line.m3u", start: "#EXTM3U\n", piece: "a", count: pastLine, limit: "4 MB"),
        Input(name: "line.pls", start: "[playlist]\nFile1=", piece: "a", count: pastLine, limit: "4 MB"),
        Input(name: "row.csv", start: "title,author\n", piece: "a", count: pastLine, limit: "4 MB"),
        Input(name: "text.xspf", start: playlist, piece: "a", count: pastLine, limit: "4 MB"),
        Input(name: "tag.xspf", start: playlist + "<", piece: "a", count: 5 << 20, limit: "4 MB"),
        Input(name: "string.json", start: #"[{"title":""#, piece: "a", count: 8 << 20 + 1, limit: "8 MB"),
        Input(name: "archive-string.json", start: archive + "\"", piece: "a", count: 8 << 20 + 1, limit: "8 MB"),
        Input(name: "entries.json", start: #"[{"title":"a"}"#, piece: ",1", count: 500_000, limit: "500,000 entries"),
        Input(name: "archive.json", start: archive + "1", piece: ",1", count: 500_000, limit: "500,000 entries"),
        Input(name: "entries.m3u", start: "#EXTM3U\n", piece: "a\n", count: 500_001, limit: "500,000 entries"),
        Input(name: "values.json", start: #"{"title":[1"#, piece: ",1", count: 8_000_000, limit: "8,000,000 values"),
        Input(name: "elements.xspf", start: playlist, piece: "<a", count: 5_000_000, limit: "5,000,000 elements"),
        Input(name: "entries.csv", start: "title,author\n", piece: "a\n", count: 500_001, limit: "500,000 entries"),
        Input(name: "columns.csv", start: "title,author\n", piece: ",", count: 1000, limit: "1,000 columns"),
        Input(name: "header.csv", start: "title,author", piece: ",c", count: 999, end: "\na,b", limit: "1,000 columns"),
        Input(name: "entries.xspf", start: playlist, piece: "<track/>", count: 500_001, limit: "500,000 entries"),
        Input(name: "pyradio.csv", start: "", piece: "a,mms://a\n", count: 500_001, limit: "500,000 entries"),
        Input(name: "My Clippings.txt", start: "", piece: "a\n==========\n", count: 200_001, limit: "200,000 entries"),
        Input(
            name: "a.calibre_highlights", start: "[1", piece: ",1", count: 200_000, end: "]", limit: "200,000 entries"),
        Input(name: "problems.m3u", start: "#EXTM3U\n", piece: "a\n", count: 1001, limit: "1,000 problems"),
        Input(name: "title.csv", start: "title,author\n", piece: "a", count: 2001, limit: "2,000 characters"),
        Input(name: "tag.csv", start: "title,author,tags\na,b,", piece: "a", count: 2001, limit: "2,000 characters"),
        Input(
            name: "tags.json", start: #"{"title":"a","tags":[1"#, piece: ",1", count: 1000, end: "]}",
            limit: "1,000 tags"),
        Input(
            name: "authors.json", start: #"{"title":"a","authors":[1"#, piece: ",1", count: 1000, end: "]}",
            limit: "1,000 authors"),
        Input(name: "address.m3u", start: "http://a.example/", piece: "a", count: 8192, limit: "8,192 bytes"),
        Input(name: "deep.json", start: "", piece: "[", count: 65, limit: "64 levels"),
        Input(name: "deep.xspf", start: playlist, piece: "<a>", count: 63, limit: "64 levels"),
    ]

    private let shelf: ShelfProgram

    init() throws { shelf = try ShelfProgram() }

    private func expectRefusal(of arguments: String, naming limit: String) throws {
        let result = try shelf.sh("exec prlimit --as=1073741824 \"$0\" \(arguments)")
        #expect([1, 2].contains(result.status))
        #expect(result.errors.contains(limit), "\(result.errors.suffix(400))")
    }

    private func extend(_ file: Path, toMegabytes size: Int) throws {
        try #require(truncate(file.text, size << 20) == 0)
    }

    @Test(arguments: inputs)
    func aFilePastALimitIsRefused(input: Input) throws {
        let text = input.start + String(repeating: input.piece, count: input.count) + input.end
        let file = try shelf.scratch.write(input.name, text)
        if let size = input.megabytes { try extend(file, toMegabytes: size) }
        try expectRefusal(of: "import ~/'\(input.name)'", naming: input.limit)
    }

    @Test func aListTooLargeToConvertIsRefused() throws {
        let start = Array("#EXTM3U\n#EXTINF:-1,Caf".utf8) + [0xE9] + repeatElement(0x0A, count: 70_000)
        try extend(shelf.scratch.write("western.m3u", bytes: start), toMegabytes: 255)
        try expectRefusal(of: "import ~/western.m3u", naming: "64 MB")
    }

    @Test func inputWithoutEndIsRefused() throws {
        try expectRefusal(of: "import /dev/zero", naming: "256 MB")
        try expectRefusal(of: "add song --title a --artist b --file /dev/zero", naming: "1 MB")
        try expectRefusal(of: "< /dev/zero", naming: "4 MB")
    }

    @Test func foldersNestedTooDeeplyAreRefused() throws {
        try shelf.scratch[String(repeating: "a/", count: 66)].createFolder()
        try expectRefusal(of: "import ~/a", naming: "64 folders")
    }

    @Test func aQueryOfTooManyTermsIsRefused() throws {
        try expectRefusal(of: "books" + String(repeating: " a", count: 1001), naming: "1,000")
    }

    @Test func aPictureOfTooManyPixelsIsNotDrawn() throws {
        try shelf.importBook("Tide Tables", pages: ["High water"])
        try expectRefusal(of: "render tide 1 --dpi 2000", naming: "200 megapixels")
    }
}
