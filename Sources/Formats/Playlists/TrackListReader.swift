import Model
import Support
import TextTools

/// M3U playlists of audio files on this computer.
package enum TrackListReader {
    /// Names that many folders each give their own list.
    private static let generalNames: Set<String> = ["", "playlist", "album", "tracks", "list", "index", "00"]

    /// Nil for a list of stations, or for the parts of a stream.
    /// - Returns: The list, and whether the file names streams too.
    package static func read(_ bytes: [UInt8], at file: Path, encoding: String?) throws(Failure)
        -> (list: TrackList, hasStreams: Bool)?
    {
        let isWide: Bool = bytes.prefix(200).contains(0)
        var rest: Bytes = (isWide ? Array(TextDecoding.decodeAnyhow(bytes, declared: nil).utf8) : bytes)[...]
        if rest.starts(with: [0xEF, 0xBB, 0xBF]) { rest = rest.dropFirst(3) }
        var lines: [(number: Int, text: Bytes)] = []
        var title: Bytes?
        var number: Int = 0
        var streamCount: Int = 0
        while let line = rest.takeLine()?.trimmed {
            number += 1
            if line.begins(with: "#ext-x-") { return nil }
            if line.begins(with: "#playlist:") { title = line.dropFirst("#playlist:".utf8.count) }
            guard !line.isEmpty, !line.begins(with: "#") else { continue }
            let isWeb: Bool = line.begins(with: "http://") || line.begins(with: "https://")
            if !isWeb && line.count <= Item.addressLimit && !Address.isStream(line.string) {
                lines.append((number, line))
            } else {
                streamCount += 1
            }
            try ListLimit.check(
                lines.count + streamCount, "entries", atMost: ListLimit.entries,
                in: Source(name: file.description, location: .file(file)))
        }
        let trackCount: Int = lines.count { FileFormat.audioNames.contains(Path(bytes: $0.text).fileExtension) }
        guard trackCount > streamCount else { return nil }
        // All lines at once, since one seldom shows its encoding.
        let joined: [UInt8] = Array((lines.map(\.text) + [title ?? []]).joined(separator: [0x0A]))
        let decoded: [String] = TextDecoding.decodeAnyhow(joined, declared: encoding).utf8
            .split(separator: 0x0A, omittingEmptySubsequences: false).map { String(Substring($0)) }
        var entries: [TrackList.Entry] = []
        var files = ListedFiles(in: file.parent)
        for (position, line) in lines.enumerated() {
            try Cancellation.check()
            let path: Path = files.path(for: line.text, decoded: decoded[safe: position] ?? "")
            entries.append(TrackList.Entry(path: path, line: line.number))
        }
        guard streamCount == 0 || entries.contains(where: \.path.exists) else { return nil }
        let stem: String = Path(file.stem).description.singleLine
        let name: String =
            decoded[safe: lines.count]?.singleLine.nonEmpty
            ?? (generalNames.contains(stem.lowercased()) ? Path(file.parent.name).description.singleLine : stem)
        return (TrackList(name: name.nonEmpty ?? "playlist", entries: entries), streamCount > 0)
    }
}
