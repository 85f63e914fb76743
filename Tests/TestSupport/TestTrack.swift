import Support

/// A tagged audio file of near silence, which mpv plays and TagLib reads. Different seeds give different sound.
package struct TestTrack {
    /// ID3v2.4 frames by their names, such as `TIT2`, each with its body.
    package var frames: [(name: String, body: [UInt8])] = []
    package var seconds: Int
    package var seed: UInt8

    package init(
        _ title: String? = nil, by artist: String? = nil, on album: String? = nil, track: Int? = nil, seconds: Int = 1,
        seed: UInt8 = 0, more: [String: String] = [:]
    ) {
        self.seconds = seconds
        self.seed = seed
        let named: [String: String?] = ["TIT2": title, "TPE1": artist, "TALB": album, "TRCK": track.map { String($0) }]
        for (name, text) in named.compactMapValues(\.self).merging(more, uniquingKeysWith: { $1 }).sorted(by: <) {
            frames.append((name, [3] + (name == "USLT" ? Array("eng\0".utf8) : []) + Array(text.utf8)))
        }
    }

    package var mp3: [UInt8] {
        var sound: [UInt8] = Sound.mp3(frames: seconds * 44100 / 1152 + 1)
        // The end of a silent frame is spare room, which a decoder passes over.
        for frame in stride(from: 0, to: sound.count, by: 417) { sound[frame + 400] = seed }
        return (frames.isEmpty ? [] : tag) + sound
    }

    package var wav: [UInt8] {
        func size(_ value: Int) -> [UInt8] { (0..<4).map { UInt8(truncatingIfNeeded: value >> (8 * $0)) } }
        var file: [UInt8] = Sound.wav(seconds: seconds, seed: seed)
        let tag: [UInt8] = tag + (tag.count.isMultiple(of: 2) ? [] : [0])
        if !frames.isEmpty { file += Array("id3 ".utf8) + size(tag.count) + tag }
        file.replaceSubrange(4..<8, with: size(file.count - 8))
        return file
    }

    private var tag: [UInt8] {
        func size(_ value: Int) -> [UInt8] { [21, 14, 7, 0].map { UInt8((value >> $0) & 0x7F) } }
        let body: [UInt8] = frames.flatMap { frame -> [UInt8] in
            Array(frame.name.utf8) + size(frame.body.count) + [0, 0] + frame.body
        }
        return Array("ID3".utf8) + [4, 0, 0] + size(body.count) + body
    }
}
