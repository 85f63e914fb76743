import Documents
import Model
import Support
import TextTools

/// ID3 tags that claim to be Latin-1, which old programs filled in whatever encoding their computer had.
enum LegacyTags {
    /// Decodes the tracks of an album together, since a title alone seldom shows its encoding.
    /// - Returns: A notice for each album whose encoding was guessed.
    static func decode(_ files: inout [(path: Path, tags: AudioTags)], encoding: String?) -> [String] {
        let albums: [[String]: [Int]] = Dictionary(grouping: files.indices.filter { !files[$0].tags.latin1.isEmpty }) {
            let fields: [String: [String]] = files[$0].tags.fields
            return [files[$0].path.parent.text] + (fields["ALBUM"] ?? fields["ARTIST"] ?? [files[$0].path.text])
        }
        return albums.values.sorted { $0[0] < $1[0] }.compactMap { album in
            let written: [String] = Set(album.flatMap { files[$0].tags.latin1 }).sorted()
            let (meant, guess) = meanings(of: written, encoding: encoding)
            for position in album {
                let latin1: Set<String> = files[position].tags.latin1
                func mended(_ text: String) -> String { latin1.contains(text) ? meant[text] ?? text : text }
                files[position].tags.fields = files[position].tags.fields.mapValues { $0.map(mended) }
                files[position].tags.timed = files[position].tags.timed.map {
                    Lyrics.TimedLine(milliseconds: $0.milliseconds, text: mended($0.text))
                }
            }
            guard let guess, encoding == nil else { return nil }
            return "\(files[album[0]].path.description.singleLine): its tags name no encoding, and the likeliest gives "
                + "\(guess.singleLine.truncated(to: 40).quoted). If that is wrong, import it again with --encoding."
        }
    }

    /// With one of them, if they are neither UTF-8 nor Western.
    private static func meanings(of texts: [String], encoding: String?) -> ([String: String], guess: String?) {
        func bytes(_ text: String) -> [UInt8] { text.unicodeScalars.map { UInt8(truncatingIfNeeded: $0.value) } }
        var meant: [String: String] = [:]
        for text in texts { meant[text] = String(validating: bytes(text), as: UTF8.self) }
        let rest: [String] = texts.filter { meant[$0] == nil }
        guard !rest.isEmpty else { return (meant, nil) }
        let all: [UInt8] = rest.flatMap { bytes($0) + [0x0A] }
        let decoded: String = TextDecoding.decodeAnyhow(all, declared: encoding)
        var lines = decoded.utf8.split(separator: 0x0A, omittingEmptySubsequences: false)[...]
        for text in rest {
            let count: Int = text.utf8.count { $0 == 0x0A } + 1
            meant[text] = lines.prefix(count).map { String(Substring($0)) }.joined(separator: "\n")
            lines = lines.dropFirst(count)
        }
        let isWestern: Bool = decoded == TextDecoding.decodeAnyhow(all, declared: "windows-1252")
        return (meant, isWestern ? nil : rest.first.flatMap { meant[$0] })
    }
}
