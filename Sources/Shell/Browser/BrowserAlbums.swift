import Model
import ShelfApp
import Support
import TextTools

/// Albums as sections. They are worked out in the background, along with the counts.
extension Browser {
    /// The album as it is now: the one of that name and artist, or else the one that its songs have gone to.
    func successor(of part: LibraryPart) -> LibraryPart {
        guard case .album(let old) = part, let albums = counts.albums else { return part }
        if let same = albums.first(where: { $0.name == old.name && $0.artist == old.artist }) { return .album(same) }
        let songs: Set<Int> = Set(old.songs)
        let renamed: Album? = albums.first { $0.songs.contains(where: songs.contains) }
        return .album(renamed ?? Album(name: old.name, artist: old.artist, year: old.year, songs: []))
    }

    /// What follows an album's name in the heading.
    var albumFacts: [String] {
        guard case .album(let album) = part else { return [] }
        let length: String? = albumExtent.seconds >= 1 ? albumExtent.seconds.asClock : nil
        return [album.artist.nonEmpty, album.year.map { String($0) }, length].compactMap { $0 }
    }

    /// Such as `7`, or `2-07` if the album has several discs.
    func trackNumber(of song: Item) -> String? {
        func number(_ name: String) -> Int? {
            song.details[name].flatMap { Int($0) }.flatMap { (0..<10_000).contains($0) ? $0 : nil }
        }
        guard let track = number("track") else { return nil }
        guard albumExtent.hasDiscs else { return String(track) }
        return "\(number("disc") ?? 1)-\(track.zeroPadded(to: 2))"
    }
}
