import Glibc
import Support
import TestSupport
import Testing

@testable import Listening

private func chunks(_ numbers: Range<Int>, titled title: String) -> [SoundChunk] {
    var splitter = FrameSplitter()
    return splitter.split(Sound.mp3(numbered: numbers)).map { chunk in
        var named = chunk
        named.song = SongName(artist: "", title: title)
        return named
    }
}

@Test func noTitleDecidesWhereItsFileLands() throws {
    let scratch = try Scratch()
    let folder = scratch["a/tapes"]
    try folder.createFolder()
    let titles = [
        "../../up", "/etc/gull", "..", ".", "", ".hidden", "a\0b\n\u{1B}[2J", "a\\b:c", "/\u{301}x",
        String(repeating: "潮", count: 3000), "e" + String(repeating: "\u{301}", count: 3000), "last",
    ]
    let cutter = SongCutter(folder: folder)
    for (index, title) in titles.enumerated() {
        try cutter.add(chunks(index * 5..<index * 5 + 5, titled: title), from: "../Gull/FM")
    }
    try cutter.close()
    let files = cutter.files.map(\.path)
    #expect(try files.count == titles.count && files.sorted() == folder.children())
    #expect(try scratch.path.children() == [scratch["a"]] && scratch["a"].children() == [folder])
    #expect(files.allSatisfy { $0.name.utf8.count < 160 && $0.name.utf8.allSatisfy { $0 >= 0x20 } })
    #expect(try files.flatMap(Studio.frameNumbers) == Array(0..<titles.count * 5))
}

@Test func noFileOrLinkIsWrittenOver() throws {
    let scratch = try Scratch()
    var tags = RecordingTags(song: SongName(artist: "Ana", title: "Ebb"), station: "Gull FM", start: .now)
    let sound = chunks(0..<5, titled: "Ebb")
    let file = RecordingFile(for: sound[0], tags: tags, in: scratch.path)
    let marked = try scratch.write(tags.fileName(extension: "mp3", attempt: 1), "mine")
    tags.isWhole = true
    let whole = try scratch.write(tags.fileName(extension: "mp3", attempt: 1), "mine too")
    symlink(scratch["elsewhere"].text, scratch[tags.fileName(extension: "mp3", attempt: 2)].text)
    for chunk in sound { try file.add(chunk) }
    try file.close(isWhole: true)
    #expect(try file.entry?.path.name.hasSuffix(" Ana - Ebb (3).mp3") == true && scratch.path.children().count == 4)
    #expect(try marked.contents() == "mine" && whole.contents() == "mine too" && !scratch["elsewhere"].exists)
}

@Test func soundThatWasSkippedMarksItsSongAlone() throws {
    let scratch = try Scratch()
    let cutter = SongCutter(folder: scratch.path)
    var late = chunks(90..<95, titled: "Salt")
    late[0].followsGap = true
    let parts = [
        chunks(0..<5, titled: "Ebb"), chunks(5..<10, titled: "Salt"), late, chunks(95..<100, titled: "Rope"),
        chunks(100..<105, titled: "Tin"),
    ]
    try cutter.add(Array(parts.joined()), from: "Gull FM")
    try cutter.close()
    #expect(cutter.files.map(\.isCutShort) == [true, true, false, true])
}

@Test func framesAreFoundAmongOtherBytesHoweverTheyArrive() {
    var generator = SeededGenerator(seed: 7)
    for _ in 0..<20 {
        let junk = {
            (0..<Int.random(in: 1...900, using: &generator)).map { _ in UInt8.random(in: 0...255, using: &generator) }
        }
        let stream = junk() + Sound.mp3(numbered: 0..<6) + junk() + Sound.mp3(numbered: 6..<20)
        var splitter = FrameSplitter()
        let found = stream.chunks(of: .random(in: 1...700, using: &generator)).flatMap { splitter.split(Array($0)) }
        #expect(Array(found.flatMap(\.packets).joined()) == Sound.mp3(numbered: 0..<20))
    }
}

@Test(arguments: ["libvorbis", "libopus", "flac"])
func aDamagedOggPageIsAGap(codec: String) throws {
    var link = try Broadcast.encode(codec, as: "ogg", seconds: 8)
    var (whole, damaged) = (OggSplitter(), OggSplitter())
    let all = link.chunks(of: 333).flatMap { whole.split(Array($0)) }
    link[link.count / 2] ^= 1
    let rest = damaged.split(link)
    #expect(abs(all.map(\.seconds).reduce(0, +) - 8) < 0.1 && !all.contains(where: \.followsGap))
    #expect(rest.count(where: \.followsGap) == 1 && (5..<8).contains(rest.map(\.seconds).reduce(0, +)))
}
