import Support
import TextTools

/// Several items of one kind as one. The first has its way, and what the others say otherwise becomes `other_…` details.
package struct Combination: Sendable {
    /// A value for which the item has no room, and the detail that holds it instead.
    package struct Leftover: Equatable, Sendable {
        package let detail: String
        package let value: String
    }

    package static let filesDetail: String = "other_files"
    package static let coversDetail: String = "other_covers"

    private static let prefix: String = "other_"
    /// Queries read these as lists.
    private static let lists: [String: String] = ["isbn": "other_isbns", "language": "other_languages"]

    package private(set) var item: Item
    package private(set) var leftovers: [Leftover] = []

    /// What the user chose to keep counts as an edit, so that no source of the others puts its own back.
    package init(_ first: Item) {
        item = first
        item.editedFields.insert(.title)
    }

    /// - Returns: The formats in which the two had different files, of which only one stays.
    package mutating func take(_ other: Item) -> Set<FileFormat> {
        item.isFavourite = item.isFavourite || other.isFavourite
        item.added = [item.added, other.added].compactMap(\.self).min()
        item.tags += other.tags
        item.editedFields.formUnion(other.editedFields)
        item.editedDetails.formUnion(other.editedDetails)
        var details: [String: String] = other.details
        takeSeries(from: &details)
        let own: ReadingStatus? = item.status
        if own != nil, details["status"].flatMap(ReadingStatus.init(named:)) != nil { details["status"] = nil }
        for (name, value) in details.sorted(by: { $0.key < $1.key }) { take(detail: name, value) }
        if let own { takeStatus(of: other, own: own) }
        if Words.of(other.title) != Words.of(item.title) { setAside(other.title, in: "other_titles") }
        takeCreators(of: other)
        takeAddresses(of: other)
        takePicture(other.picture)
        if let lyrics = other.song?.lyrics { take(lyrics) }
        if let video = other.video { take(video) }
        return takeFiles(of: other)
    }

    /// Both may follow from dates and places, which are now one book's, so the outcome may need writing down.
    /// - Parameter own: The status before any detail was taken.
    private mutating func takeStatus(of other: Item, own: ReadingStatus) {
        let theirs: ReadingStatus = other.status ?? .unread
        let kept: ReadingStatus = own == .unread ? theirs : own
        if other.book?.isStarted == true { item.book?.isStarted = true }
        if theirs != kept && theirs != .unread {
            item.editedDetails.insert("status")
            setAside(theirs.rawValue, in: "other_status")
        }
        let present: String? = item.details["status"]
        let isTheirWord: Bool = present == nil && other.details["status"].flatMap(ReadingStatus.init(named:)) == kept
        guard item.status != kept || isTheirWord else { return }
        if let present, ReadingStatus(named: present) == nil { setAside(present, in: "other_status") }
        item.details["status"] = kept.rawValue
    }

    /// A name and a number go together: a number from elsewhere must not become the book's number in its series.
    private mutating func takeSeries(from details: inout [String: String]) {
        switch (item.details["series"], details["series"]) {
        case (let own?, let series?) where series.folded != own.folded:
            details["series"] = nil
            item.editedDetails.formUnion(["series", "series_index"])
            let number: String = details.removeValue(forKey: "series_index").map { ", #" + $0 } ?? ""
            setAside(series + number, in: "other_series")
        case (nil, _?):
            guard let stray = item.details["series_index"] else { return }
            item.details["series_index"] = details.removeValue(forKey: "series_index")
            take(strayNumber: stray)
        case (_?, nil):
            if let stray = details.removeValue(forKey: "series_index") { take(strayNumber: stray) }
        default: break
        }
    }

    private mutating func take(strayNumber: String) {
        guard item.details["series_index"] == nil else { return take(detail: "series_index", strayNumber) }
        item.editedDetails.insert("series_index")
        setAside(strayNumber, in: "other_series_index")
    }

    private mutating func take(detail name: String, _ value: String) {
        guard let present = item.details[name] else {
            item.details[name] = value
            return
        }
        let key: FieldType.Key? = FieldType.storedKey(ofDetail: name, value)
        // The key of a number leaves out what follows it, such as the 12 of `3/12`.
        let isWhole: Bool = FieldType(ofDetail: name) != .number || Double(value) != nil
        let isSame: Bool = key != nil && isWhole && key == FieldType.storedKey(ofDetail: name, present)
        guard !isSame, value != present else { return }
        item.editedDetails.insert(name)
        setAside(value, in: name.hasPrefix(Self.prefix) ? name : Self.lists[name] ?? Self.prefix + name)
    }

    private mutating func takeCreators(of other: Item) {
        guard !item.creators.isEmpty else {
            item.creators = other.creators
            return
        }
        let known: Set<[String]> = Set(item.creators.map { Words.of($0).sorted() })
        if !other.creators.isEmpty && other.creators != item.creators { item.editedFields.insert(.creators) }
        let detail: String =
            item.kind == .book ? "other_authors" : item.kind == .song ? "other_artists" : "other_channels"
        for name in other.creators where !known.contains(Words.of(name).sorted()) { setAside(name, in: detail) }
    }

    private mutating func takeAddresses(of other: Item) {
        item.url = item.url ?? other.url
        if let station = other.station { item.station?.mirrors += [station.url] + station.mirrors }
        guard let url = other.url, url != item.url else { return }
        item.editedFields.insert(.url)
        if item.kind != .station { setAside(url, in: "other_urls") }
    }

    private mutating func takePicture(_ picture: Picture) {
        let present: Picture = item.picture
        guard picture != Picture(), picture != present else { return }
        if present == Picture() || (present.path == nil && present.url == picture.url) {
            item.picture = picture
            return
        }
        item.editedFields.insert(.cover)
        if let path = picture.path, path != present.path { setAside(path.text, in: Self.coversDetail) }
        if let url = picture.url, url != present.url { setAside(url, in: Self.coversDetail) }
    }

    private mutating func take(_ lyrics: Lyrics) {
        guard let present = item.song?.lyrics, !lyrics.text.isEmpty, lyrics != present else { return }
        let hasSameWords: Bool = lyrics.fingerprint == present.fingerprint
        if hasSameWords && lyrics.timedLines.isEmpty { return }
        item.editedFields.insert(.lyrics)
        if present.text.isEmpty || (hasSameWords && present.timedLines.isEmpty) {
            item.song?.lyrics = lyrics
        } else {
            setAside(lyrics.withTimeStamps, in: "other_lyrics")
        }
    }

    private mutating func take(_ video: Video) {
        guard let present = item.video else { return }
        item.video?.description = present.description.nonEmpty ?? video.description
        item.video?.published = present.published ?? video.published
        if !video.description.isEmpty && video.description != item.video?.description {
            setAside(video.description, in: "other_description")
        }
        if let day = video.published?.day, day != item.video?.published?.day { setAside(day, in: "other_published") }
    }

    private mutating func takeFiles(of other: Item) -> Set<FileFormat> {
        let wasReadable: Bool = item.mainFile?.hash != nil
        var contested: Set<FileFormat> = []
        for file in other.files {
            // A song has one recording, whatever its format.
            guard let present = item.kind == .book ? item.file(ofFormat: file.format) : item.mainFile else {
                item.put(file)
                continue
            }
            let isBetter: Bool = file.path.exists && (!present.path.exists || (present.hash == nil && file.hash != nil))
            if isBetter { item.put(file, replacing: present.format) }
            guard file.path != present.path, file.hash == nil || file.hash != present.hash else { continue }
            setAside((isBetter ? present : file).path.text, in: Self.filesDetail)
            item.editedFields.insert(.file)
            contested.insert(file.format)
        }
        if !wasReadable && item.files.contains(where: { $0.hash != nil }) { item.chooseMainFile() }
        return contested
    }

    private mutating func setAside(_ value: String, in detail: String) {
        let separator: String = detail == "other_series" ? "; " : Self.lists.values.contains(detail) ? ", " : "\n"
        let present: String? = item.details[detail]
        guard !(separator + (present ?? "") + separator).contains(separator + value + separator) else { return }
        item.details[detail] = present.map { $0 + separator + value } ?? value
        item.editedDetails.insert(detail)
        leftovers.append(Leftover(detail: detail, value: value))
    }
}

extension Lyrics {
    /// As LRC if they are timed.
    fileprivate var withTimeStamps: String {
        let lines: [String] = timedLines.map { line in
            let minutes: String = (line.milliseconds / 60_000).zeroPadded(to: 2)
            let seconds: String = (line.milliseconds / 1000 % 60).zeroPadded(to: 2)
            return "[\(minutes):\(seconds).\((line.milliseconds % 1000).zeroPadded(to: 3))]\(line.text)"
        }
        return lines.isEmpty ? text : lines.joined(separator: "\n")
    }
}
