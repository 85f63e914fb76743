import Support
import TextTools

/// What the folders around a numbered track say: `Artist/Album/` or `Artist - Album/`.
struct AlbumFolder {
    /// Folders that hold anything, and so name nobody.
    private static let general: Set<String> = [
        "", "music", "my music", "musik", "musique", "musica", "lyrics", "lrc", "songs", "albums", "downloads",
        "download", "desktop", "documents", "home", "tmp", "mnt", "media", "audio", "mp3", "flac", "library",
    ]
    private static let compilations: Set<String> = ["various artists", "various", "va", "compilations"]

    /// Nil for a compilation.
    let artist: String?
    let album: String

    init?(around file: Path) {
        var folder: Path = file.parent
        for _ in 0..<2 where Self.isPartOfAlbum(folder.name) { folder = folder.parent }
        guard !Self.isGeneral(folder) else { return nil }
        var name: Bytes = Self.withoutYear(Array(folder.name.utf8)[...])
        var owner: String? = Self.isGeneral(folder.parent) ? nil : folder.parent.name
        if let (first, second) = SongFileName.halves(of: name), !SongFileName.isVersion(second) {
            owner = first.string
            name = second
        }
        guard let owner else { return nil }
        artist = Self.compilations.contains(owner.folded) ? nil : owner
        album = Self.withoutYear(name).string
    }

    private static func isGeneral(_ folder: Path) -> Bool {
        general.contains(folder.name.folded) || ["/", "/home", "/media", "/mnt"].contains(folder.parent.text)
            || folder == Path.home
    }

    /// `CD1`, `Disc 2`, `Lyrics`
    private static func isPartOfAlbum(_ name: String) -> Bool {
        let word: String = name.lowercased().filter { !$0.isNumber && $0 != " " }
        return ["lyrics", "lrc"].contains(word)
            || (["cd", "disc", "disk"].contains(word) && name.last?.isNumber == true)
    }

    private static func isYear(_ text: Bytes) -> Bool {
        text.count == 4 && text.allSatisfy(\.isDigit) && (text.begins(with: "19") || text.begins(with: "20"))
    }

    /// `2019 - Low Water`, `[2019] Low Water`, `Low Water (2019)`
    private static func withoutYear(_ name: Bytes) -> Bytes {
        func isBracketedYear(_ text: Bytes) -> Bool {
            (text.begins(with: "(") || text.begins(with: "[")) && isYear(text.dropFirst().dropLast())
        }
        if let (first, second) = SongFileName.halves(of: name), isYear(first) { return second }
        if let (first, second) = SongFileName.halves(of: name), isYear(second) { return first }
        if isBracketedYear(name.prefix(6)) { return name.dropFirst(6).trimmed.nonEmpty ?? name }
        return isBracketedYear(name.suffix(6)) ? name.dropLast(6).trimmed : name
    }
}
