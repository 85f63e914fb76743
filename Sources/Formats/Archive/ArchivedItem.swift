import Model
import Support
import TextTools

/// An item with every one of its fields as JSON, and back.
extension Item {
    /// - Parameter path: How to write a file's path.
    package func archived(path: (Path) -> String = \.text) -> JSON {
        var common: JSON = [
            "id": JSON(id), "kind": JSON(kind.rawValue), "title": JSON(title), "favourite": JSON(isFavourite),
            "tags": JSON(tags),
            "details": JSON(details), "added": JSON(added?.iso8601),
            "edited": JSON(editedFields.map(\.rawValue).sorted()),
            "picture_url": JSON(picture.url), "picture_path": JSON(picture.path.map(path)),
        ]
        if !editedDetails.isEmpty { common = common.adding(["edited_details": JSON(editedDetails.sorted())]) }
        switch content {
        case .book(let book):
            let files: [JSON] = files.map {
                [
                    "format": JSON($0.format.name), "path": JSON(path($0.path)), "sha256": JSON($0.hash),
                    "pages": JSON($0.pageCount),
                ]
            }
            return common.adding([
                "authors": JSON(book.authors), "url": JSON(book.url), "path": JSON(book.file.map { path($0.path) }),
                "sha256": JSON(book.file?.hash), "pages": JSON(book.file?.pageCount), "files": .array(files),
            ])
        case .song(let song):
            return common.adding([
                "artist": JSON(song.artist), "lyrics": JSON(song.lyrics.text), "timing": song.lyrics.timing,
            ]).adding(song.audio.map { Self.archived(audio: $0, at: path($0.path)) } ?? [:])
        case .station(let station):
            return common.adding(["url": JSON(station.url), "mirrors": JSON(station.mirrors)])
        case .video(let video):
            return common.adding([
                "url": JSON(video.url), "channel": JSON(video.channel), "description": JSON(video.description),
                "published": JSON(video.published?.iso8601),
            ])
        }
    }

    /// Nil if it names no known kind.
    /// - Parameter path: How to read a file's path. Nil leaves the file out.
    package init?(archived json: JSON, path: (String) -> Path? = { Path($0) }) {
        guard let kind = json["kind"].string.flatMap(Kind.init) else { return nil }
        let url = json["url"].string
        let content: Content =
            switch kind {
            case .book: .book(Book(authors: json["authors"].strings, url: url))
            case .song:
                .song(
                    Song(
                        artist: json["artist"].string ?? "",
                        lyrics: Lyrics(text: json["lyrics"].string ?? "", timing: json["timing"])))
            case .station: .station(Station(url: url ?? "", mirrors: json["mirrors"].strings))
            case .video:
                .video(
                    Video(
                        url: url ?? "", channel: json["channel"].string ?? "",
                        description: json["description"].string ?? "",
                        published: json["published"].string.flatMap(Timestamp.init(parsing:))))
            }
        self.init(
            title: json["title"].string ?? "", content: content, tags: json["tags"].strings,
            details: json["details"].stringMap)
        id = max(0, json["id"].int ?? 0)
        isFavourite = json["favourite"].bool == true
        added = json["added"].string.flatMap(Timestamp.init(parsing:))
        editedFields = Set(json["edited"].strings.compactMap(Field.init))
        editedDetails = Set(json["edited_details"].strings)
        picture = Picture(url: json["picture_url"].string, path: json["picture_path"].string.flatMap(path))
        // The first exports have one file, among the book's own keys.
        if kind == .book { setFiles((json["files"].array ?? [json]).compactMap { Self.file($0, path: path) }) }
        if kind == .song { song?.audio = Self.audio(json["files"].array?.first ?? json, path: path) }
    }

    private static func archived(audio: ItemFile, at path: String) -> JSON {
        let file: JSON = [
            "format": JSON(audio.format.name), "path": JSON(path), "duration": JSON(audio.duration),
            "fingerprint": JSON(audio.fingerprint), "cover": JSON(audio.hasCover),
        ]
        return ["path": JSON(path), "duration": JSON(audio.duration), "files": [file]]
    }

    private static func audio(_ json: JSON, path: (String) -> Path?) -> ItemFile? {
        guard let path = json["path"].string?.nonEmpty.flatMap(path) else { return nil }
        let duration: Double? = json["duration"].double.flatMap { (0...Double(Int32.max)).contains($0) ? $0 : nil }
        var file = ItemFile(path: path, format: FileFormat(archived: json), duration: duration)
        file.fingerprint = json["fingerprint"].string?.singleLine.nonEmpty
        file.hasCover = json["cover"].bool == true
        return file
    }

    private static func file(_ json: JSON, path: (String) -> Path?) -> ItemFile? {
        // The hash names Shelf's own copy of the file, so it must be nothing but a hash.
        let hash = (json["sha256"].string?.lowercased()).flatMap { Digest.isWellFormed($0) ? $0 : nil }
        let pages = json["pages"].int.flatMap { (0...Int(Int32.max)).contains($0) ? $0 : nil }
        // The first exports name no format, and in them only a PDF has a hash.
        let format: FileFormat? = FileFormat(archived: json) ?? (hash == nil ? nil : .pdf)
        return json["path"].string.flatMap(path).map {
            ItemFile(path: $0, format: format, hash: hash, pageCount: pages)
        }
    }
}

extension FileFormat {
    init?(archived json: JSON) {
        guard let name = json["format"].string?.nonEmpty else { return nil }
        self.init(name)
    }
}

extension Locator {
    private static let counts: ClosedRange<Int> = 0...Int(Int32.max)

    var archived: JSON {
        ["page": JSON(part), "format": JSON(format.name), "offset": JSON(offset), "fraction": JSON(fraction)]
    }

    /// One that names no format is in a PDF.
    init?(archived json: JSON) {
        guard let page = json["page"].int else { return nil }
        self.init(
            format: FileFormat(archived: json) ?? .pdf, part: max(1, page.clamped(to: Self.counts)),
            offset: (json["offset"].int ?? 0).clamped(to: Self.counts),
            fraction: json["fraction"].double.flatMap { (0...1).contains($0) ? $0 : nil })
    }
}
