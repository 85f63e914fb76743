import Glibc
import Support

/// An audio file, of which only small pieces are read: enough to tell its container, and where its sound lies.
struct AudioFile {
    enum Container { case mpeg, flac, vorbis, opus, mp4, wav }

    private static let sampleSize: Int = 4096
    /// A bound on the blocks, pages or chunks that come before the sound.
    private static let mostParts: Int = 20_000
    /// How far past its tags the first frame of an MP3 may be.
    private static let mostJunk: Int = 1 << 18

    private let descriptor: Descriptor
    private let size: Int

    init(_ path: Path, size: Int) throws(Failure) {
        descriptor = try Descriptor(path, flags: O_RDONLY)
        self.size = size
    }

    /// By its content. Nil if it is none that Shelf reads.
    var container: Container? {
        let start: Int = endOfID3v2
        let head: [UInt8] = bytes(at: start, 64)
        if head.starts(with: "fLaC".utf8) { return .flac }
        if head.starts(with: "RIFF".utf8) && head.dropFirst(8).starts(with: "WAVE".utf8) { return .wav }
        if head.dropFirst(4).starts(with: "ftyp".utf8) { return .mp4 }
        if head.starts(with: "OggS".utf8) {
            let packet: [UInt8] = oggPage(at: start).map { bytes(at: $0.body.lowerBound, 8) } ?? []
            return packet.starts(with: "OpusHead".utf8)
                ? .opus : packet.starts(with: "\u{1}vorbis".utf8) ? .vorbis : nil
        }
        return Self.hasFrame(head) || Self.hasFrame(bytes(at: start, Self.mostJunk)) ? .mpeg : nil
    }

    /// Whether what follows its tags begins as an MP3 frame does.
    var beginsWithFrame: Bool {
        Self.hasFrame(Array(bytes(at: endOfID3v2, Self.sampleSize).drop { $0 == 0 }.prefix(2)))
    }

    /// Of the length of its sound and of three pieces of that. Nil if it has no sound.
    /// - Parameter firstFrame: Where that of an MP3 is, if it is known.
    func fingerprint(as container: Container, firstFrame: Int?) -> String? {
        let found: (start: Int, end: Int)? =
            switch container {
            case .mpeg: (firstFrame ?? endOfID3v2, startOfLastTags)
            case .flac: endOfFLACBlocks.map { ($0, startOfLastTags) }
            case .vorbis, .opus: endOfOggHeaders.map { ($0, size) }
            case .mp4: soundOfMP4
            case .wav: soundOfWAV
            }
        guard let (start, end) = found, case let length = min(end, size) - start, length > 0 else { return nil }
        var digest = Digest()
        digest.add(Array(String(length).utf8))
        for quarter in 0..<3 {
            let offset: Int = length / 4 * (quarter == 0 ? 0 : quarter + 1)
            let count: Int = min(Self.sampleSize, length - offset)
            let isPaged: Bool = container == .vorbis || container == .opus
            digest.add(isPaged ? oggBody(after: start + offset) : bytes(at: start + offset, count))
        }
        return String(digest.hex.prefix(32))
    }

    private static func hasFrame(_ bytes: [UInt8]) -> Bool {
        zip(bytes, bytes.dropFirst()).contains { $0 == 0xFF && $1 & 0xE0 == 0xE0 && $1 != 0xFF }
    }

    /// Fewer at the end of the file, and none outside it.
    private func bytes(at offset: Int, _ count: Int) -> [UInt8] {
        guard offset >= 0, offset < size else { return [] }
        let wanted: Int = min(count, size - offset)
        return [UInt8](unsafeUninitializedCapacity: wanted) { buffer, filled in
            filled = max(0, pread(descriptor.number, buffer.baseAddress, wanted, offset))
        }
    }

    private static func number(_ bytes: some Sequence<UInt8>, bits: Int = 8) -> Int {
        bytes.reduce(0) { $0 << bits | Int($1) & (1 << bits - 1) }
    }

    /// Some taggers leave one tag after another.
    private var endOfID3v2: Int {
        var offset: Int = 0
        for _ in 0..<16 {
            let header: [UInt8] = bytes(at: offset, 10)
            guard header.count == 10, header.starts(with: "ID3".utf8) else { break }
            offset += Self.number(header[6...], bits: 7) + (header[5] & 0x10 == 0 ? 10 : 20)
        }
        return offset
    }

    /// ID3v1, Lyrics3 and APE tags stand at the end, in any order.
    private var startOfLastTags: Int {
        var end: Int = size
        for _ in 0..<4 {
            let tail: [UInt8] = bytes(at: end - 128, 128)
            guard tail.count == 128 else { break }
            if tail[96...].starts(with: "APETAGEX".utf8) {
                end -= Self.number(tail[108..<112].reversed()) + (tail[119] & 0x80 == 0 ? 0 : 32)
            } else if tail.starts(with: "TAG".utf8) {
                end -= 128
            } else if tail[119...].starts(with: "LYRICS200".utf8) {
                end -= 15 + (Int(String(decoding: tail[113..<119], as: UTF8.self)) ?? 0)
            } else {
                break
            }
        }
        return end
    }

    private var endOfFLACBlocks: Int? {
        var offset: Int = endOfID3v2 + 4
        for _ in 0..<Self.mostParts {
            guard case let header = bytes(at: offset, 4), header.count == 4 else { break }
            offset += 4 + Self.number(header[1...])
            if header[0] & 0x80 != 0 { return offset }
        }
        return nil
    }

    private func oggPage(at offset: Int) -> (hasSound: Bool, body: Range<Int>)? {
        let header: [UInt8] = bytes(at: offset, 27 + 255)
        guard header.count > 27, header.starts(with: "OggS".utf8) else { return nil }
        let start: Int = offset + 27 + Int(header[26])
        let length: Int = header[27...].prefix(Int(header[26])).reduce(0) { $0 + Int($1) }
        // The position is 0 for headers, and -1 on a page where no packet ends.
        return (Self.number(header[6..<14].reversed()) > 0, start..<start + length)
    }

    private var endOfOggHeaders: Int? {
        var offset: Int = endOfID3v2
        for _ in 0..<Self.mostParts {
            guard let page = oggPage(at: offset) else { break }
            if page.hasSound { return offset }
            offset = page.body.upperBound
        }
        return nil
    }

    /// Pages are numbered anew when the tags before them grow, so their headers are left out.
    private func oggBody(after offset: Int) -> [UInt8] {
        let sign: [UInt8] = Array("OggS\0".utf8)
        for start in stride(from: offset, to: offset + 65_536, by: Self.sampleSize) {
            let piece: [UInt8] = bytes(at: start, Self.sampleSize + sign.count)
            guard let found = piece.indices.first(where: { piece[$0] == sign[0] && piece[$0...].starts(with: sign) }),
                let page = oggPage(at: start + found)
            else { continue }
            return bytes(at: page.body.lowerBound, min(page.body.count, Self.sampleSize))
        }
        return []
    }

    private var soundOfMP4: (start: Int, end: Int)? {
        var offset: Int = 0
        for _ in 0..<Self.mostParts {
            guard case let header = bytes(at: offset, 16), header.count == 16 else { break }
            let stated: Int = Self.number(header[..<4])
            let length: Int = min(stated == 0 ? size : stated == 1 ? Self.number(header[8...]) : stated, size)
            guard length >= 8 else { break }
            if header[4...].starts(with: "mdat".utf8) && length > 16 {
                return (offset + (stated == 1 ? 16 : 8), offset + length)
            }
            offset += length
        }
        return nil
    }

    private var soundOfWAV: (start: Int, end: Int)? {
        var offset: Int = 12
        for _ in 0..<Self.mostParts {
            guard case let header = bytes(at: offset, 8), header.count == 8 else { break }
            let length: Int = Self.number(header[4...].reversed())
            // A recorder that was stopped never filled in the length.
            if header.starts(with: "data".utf8) { return (offset + 8, length == 0 ? size : offset + 8 + length) }
            offset += 8 + length + length % 2
        }
        return nil
    }
}
