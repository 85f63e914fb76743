import Model
import Support
import TextTools

/// What lies beside audio files: their lyrics, and their album's cover. Each folder is listed once.
final class TrackFolders {
    private struct Contents {
        /// With the next, by their names without extensions.
        var tracks: [String: [Path]] = [:]
        var lyrics: [String: [Path]] = [:]
        var cover: Path?
    }

    /// The best first.
    private static let coverNames: [String] = ["cover", "folder", "front", "album"].flatMap { name in
        ["jpg", "jpeg", "png"].map { "\(name).\($0)" }
    }

    private var folders: [Path: Contents] = [:]

    static func isTrack(_ file: Path) -> Bool { FileFormat.trackNames.contains(file.fileExtension) }

    /// The LRC file first.
    func lyrics(of track: Path) -> [Path] { contents(of: track.parent).lyrics[track.stem] ?? [] }

    func cover(of track: Path) -> Path? {
        let folder: Path = track.parent
        return contents(of: folder).cover
            ?? (Album.disc(inFolderName: folder.name) == nil ? nil : contents(of: folder.parent).cover)
    }

    /// Those of which the file is the lyrics or the cover.
    func tracks(servedBy file: Path) -> [Path] {
        if ["lrc", "txt"].contains(file.fileExtension) {
            return lyrics(of: file).contains(file) ? contents(of: file.parent).tracks[file.stem] ?? [] : []
        }
        guard Self.coverNames.contains(file.name.lowercased()) else { return [] }
        let discs: [Path] = ((try? file.parent.children()) ?? []).filter { Album.disc(inFolderName: $0.name) != nil }
        return ([file.parent] + discs).flatMap { contents(of: $0).tracks.values.joined() }.sorted()
    }

    private func contents(of folder: Path) -> Contents {
        if let known = folders[folder] { return known }
        var contents = Contents()
        var coverRank: Int = .max
        for file in (try? folder.children()) ?? [] where file.name.utf8.first != UInt8(ascii: ".") {
            switch file.fileExtension {
            case "lrc": contents.lyrics[file.stem, default: []].insert(file, at: 0)
            // A longer one may be the book of which the audio is a reading.
            case "txt" where file.status?.size ?? 0 <= SizeLimit.lyrics.bytes:
                contents.lyrics[file.stem, default: []].append(file)
            case let ending where FileFormat.trackNames.contains(ending):
                contents.tracks[file.stem, default: []].append(file)
            default:
                guard let rank = Self.coverNames.firstIndex(of: file.name.lowercased()), rank < coverRank else { break }
                coverRank = rank
                contents.cover = file
            }
        }
        folders[folder] = contents
        return contents
    }
}
