import Support
import TestSupport
import Testing

/// A shell that plays a station, with a folder for its recordings.
struct Studio {
    /// What mpv makes of a file.
    struct Hearing {
        let statedSeconds: Double
        let decodedSeconds: Double
        let soundHash: Int
        let artist: String
        let title: String
        let station: String
        let date: String
        let complaints: String
    }

    static let frameSeconds: Double = 1152 / 44_100
    private static let estimate: String =
        "[ffmpeg/demuxer] mp3: Estimating duration from bitrate, this may be inaccurate"

    let shelf: ShelfProgram
    let terminal: PseudoTerminal

    init(url: String, shelf: ShelfProgram? = nil) throws {
        self.shelf = try shelf ?? ShelfProgram()
        try self.shelf.json("add", "station", "--title", "Gull FM", "--url", url)
        terminal = try PseudoTerminal.shell(self.shelf, columns: 200)
    }

    var folder: Path { shelf.scratch["tapes"] }

    /// The server is to answer only once `isOnAir` is set, so that the recording begins with its first byte.
    func recordFromTheStart(_ isOnAir: StandInState<Bool>) throws {
        try terminal.run("play gull")
        #expect(try shelf.json("now")["state"].string == "connecting")
        try shelf.json("record", "--output", folder.text)
        isOnAir.update { $0 = true }
    }

    func playAndRecord() throws {
        try terminal.run("play gull")
        try shelf.waitForState("playing")
        #expect(try shelf.json("record", "--output", folder.text)["recording"].bool == true)
    }

    func waitForFiles(_ count: Int, line: Int = #line) throws {
        try waitUntil(line: line) { try shelf.json("record")["files"].list.count >= count }
    }

    /// Until the station has played so much more.
    func listen(for seconds: Double, line: Int = #line) throws {
        let start: Double = try shelf.json("now")["position"].double ?? 0
        try waitUntil(line: line) { try shelf.json("now")["position"].double ?? 0 > start + seconds }
    }

    func stop() throws -> [Path] { try shelf.json("record", "stop")["files"].strings.map { Path($0) } }

    /// Plays it to its end.
    func hear(_ file: Path) throws -> Hearing {
        let fields: [String] = ["artist", "title", "album", "date"].map { "${metadata/by-key/\($0):}" }
        let sound: Path = shelf.scratch["heard.pcm"]
        let result: ShelfProgram.Result = try shelf.run(
            [
                "--no-config", "--ytdl=no", "--load-auto-profiles=no", "--quiet", "--msg-level=all=warn,term-msg=info",
                "--ao=pcm", "--ao-pcm-waveheader=no",
                "--ao-pcm-file=\(sound.text)", "--audio-format=u8", "--audio-channels=mono", "--audio-samplerate=8000",
                "--term-playing-msg=" + (["facts", "${=duration}"] + fields).joined(separator: "\t"), file.text,
            ], program: try #require(Environment.program(named: "mpv")))
        let lines: [Substring] = (result.output + result.errors).split(separator: "\n")
        let facts: [String] = try #require(lines.first { $0.contains("facts\t") }, "\(lines)")
            .split(separator: "\t", omittingEmptySubsequences: false).map(String.init)
        try #require(facts.count == 6 && result.status == 0)
        return Hearing(
            statedSeconds: Double(facts[1]) ?? 0, decodedSeconds: Double(sound.status?.size ?? 0) / 8000,
            soundHash: try sound.read(limit: .list).hashValue, artist: facts[2], title: facts[3], station: facts[4],
            date: facts[5],
            complaints: lines.filter { !$0.contains("facts\t") }.joined(separator: "\n"))
    }

    /// Checks that mpv plays each without complaint, and that it and `import` agree on its length and name.
    @discardableResult
    func check(_ files: [Path], isMP2: Bool = false, sourceLocation: SourceLocation = #_sourceLocation) throws
        -> [Hearing]
    {
        #expect(try shelf.json("import", folder.text)["added"].int == files.count, sourceLocation: sourceLocation)
        let songs: [JSON] = try shelf.json("songs")["sections"].list.flatMap(\.["items"].list)
        return try files.map { file in
            let heard: Hearing = try hear(file)
            let song: JSON = songs.first { $0["path"].string == file.text } ?? .null
            let lengths: [Double] = [heard.statedSeconds, song["duration"].double ?? 0]
            // MP2 has no frame that states a length, and needs none at its constant bit rate.
            let complaints: String = isMP2 ? heard.complaints.replacing(Self.estimate, with: "") : heard.complaints
            #expect(
                lengths.allSatisfy { abs($0 - heard.decodedSeconds) < 0.1 } && complaints.isEmpty
                    && song["title"].string == heard.title && song["details"]["album"].string == "Gull FM",
                "\(file.name): \(heard), \(song.text)", sourceLocation: sourceLocation)
            return heard
        }
    }

    /// Those of `Sound.mp3(numbered:)` in a file.
    static func frameNumbers(in file: Path) throws -> [Int] {
        let bytes: [UInt8] = try file.read(limit: .list)
        let start: Int = try #require(bytes.firstIndex(of: 0xFF))
        return Array(bytes[start...]).chunks(of: 417).compactMap { Int(String(decoding: $0.suffix(8), as: UTF8.self)) }
    }
}

enum Broadcast {
    /// All of it at once, over a connection that stays open unless it `drops`.
    static func response(_ bytes: [UInt8], headers: [String: String] = [:], drops: Bool = false)
        -> StandInServer.Response
    {
        let all: [String: String] = headers.merging(["icy-name": "Gull FM"]) { $1 }
        return drops
            ? StandInServer.Response(headers: all, body: bytes, delivery: .unsized)
            : StandInServer.Response(headers: all, body: bytes + [0]).stalled(after: bytes.count)
    }

    /// - Parameter titles: By the number of blocks of `interval` bytes that come before each, from 1.
    static func icy(_ sound: [UInt8], every interval: Int, titles: [Int: String], drops: Bool = false)
        -> StandInServer.Response
    {
        let bytes: [UInt8] = sound.chunks(of: interval).enumerated().flatMap { index, block -> [UInt8] in
            guard block.count == interval else { return Array(block) }
            let text: [UInt8] = titles[index + 1].map { Array("StreamTitle='\($0)';".utf8) } ?? []
            let units: Int = (text.count + 15) / 16
            return Array(block) + [UInt8(units)] + text + [UInt8](repeating: 0, count: units * 16 - text.count)
        }
        return response(bytes, headers: ["icy-metaint": String(interval)], drops: drops)
    }

    /// Noise, which does not pack well and never repeats.
    static func encode(_ codec: String, as format: String, seconds: Int, tags: String = "", seed: UInt64 = 1) throws
        -> [UInt8]
    {
        let shelf: ShelfProgram = try ShelfProgram()
        var generator: SeededGenerator = SeededGenerator(seed: seed)
        let noise: [UInt8] = Sound.wav(seconds: seconds).enumerated().map {
            $0 < 44 ? $1 : UInt8(truncatingIfNeeded: generator.next())
        }
        try shelf.scratch.write("in.wav", bytes: noise)
        let options: String = "--of=\(format) --oac=\(codec) --oset-metadata='\(tags)' --audio-samplerate=48000"
        _ = try shelf.sh("mpv --no-config ~/in.wav --o=$HOME/out \(options)")
        return try shelf.scratch["out"].read(limit: .list)
    }

    static func server(once isOnAir: StandInState<Bool>, _ handler: @escaping StandInServer.Handler) throws
        -> StandInServer
    {
        try StandInServer { request in
            try? waitUntil { isOnAir.value }
            return handler(request)
        }
    }
}
