import Model
import Support

extension Item {
    /// The contract's item. Lists leave out a song's lyrics.
    package func json(withLyrics: Bool = true) -> JSON {
        let files: [JSON] = files.map {
            ["format": JSON($0.format.name), "path": JSON($0.path.text), "pages": JSON($0.pageCount)]
        }
        let common: JSON = [
            "id": JSON(id == 0 ? nil : id), "kind": JSON(kind.rawValue), "title": JSON(title),
            "favourite": JSON(isFavourite), "tags": JSON(tags), "details": JSON(details),
            "added": JSON(added?.iso8601), "files": .array(files),
        ]
        switch content {
        case .book(let book):
            return common.adding([
                "authors": JSON(book.authors), "pages": JSON(book.file?.pageCount), "path": JSON(book.file?.path.text),
                "url": JSON(book.url), "progress": JSON(book.progress), "status": JSON(status?.rawValue),
            ])
        case .song(let song):
            return common.adding([
                "artist": JSON(song.artist), "duration": JSON(song.duration), "path": JSON(song.audio?.path.text),
            ]).adding(
                withLyrics ? ["lyrics": JSON(song.lyrics.text)] : [:])
        case .station(let station):
            return common.adding(["url": JSON(station.url), "mirrors": JSON(station.mirrors)])
        case .video(let video):
            return common.adding([
                "url": JSON(video.url), "channel": JSON(video.channel), "description": JSON(video.description),
                "published": JSON(video.published?.iso8601), "thumbnail": JSON(picture.url),
            ])
        }
    }
}

extension [Item] {
    package var json: JSON { ["items": .array(map { $0.json(withLyrics: false) })] }
}
