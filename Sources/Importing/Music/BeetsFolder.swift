import Support
import TextTools

/// The music folder of a beets library. From 2.10 on, the paths inside it are stored without it.
struct BeetsFolder {
    /// The likeliest first.
    private let candidates: [Path]

    init(ofDatabase database: Path) {
        let settings: Path = Environment["XDG_CONFIG_HOME"].map { Path($0) } ?? Path.home.appending(".config")
        let homes: [Path?] = [database.parent, Environment["BEETSDIR"].map { Path($0) }, settings.appending("beets")]
        // Some keep the database in the music folder itself.
        candidates = homes.compactMap { $0.flatMap(Self.directory) } + [Path.home.appending("Music"), database.parent]
    }

    /// Nil if it is not there.
    func file(at stored: Path) -> Path? {
        (stored.isAbsolute ? [stored] : candidates.map { $0.appending(stored.text) }).first(where: \.exists)?.absolute
    }

    /// The setting `directory` of `config.yaml`.
    private static func directory(setIn home: Path) -> Path? {
        let file: Path = home.appending("config.yaml")
        guard file.status?.kind == .file, let bytes = try? file.readStart(count: 1 << 20),
            let line = TextDecoding.decodeAnyhow(bytes, declared: nil).lines.last(where: { $0.hasPrefix("directory:") })
        else { return nil }
        var value: String = line.dropFirst("directory:".count).trimmed
        if let quote = value.first, quote == "\"" || quote == "'" {
            value = String(value.dropFirst().prefix { $0 != quote })
        } else if let comment = value.firstRange(of: " #") {
            value = value[..<comment.lowerBound].trimmed
        }
        if value == "~" || value.hasPrefix("~/") { return Path(Path.home.text + value.dropFirst()) }
        return value.isEmpty ? nil : Path(value).isAbsolute ? Path(value) : home.appending(value)
    }
}
