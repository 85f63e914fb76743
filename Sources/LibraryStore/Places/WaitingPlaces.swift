import Model
import Support

/// Places that could not be stored because another process was writing, each in a file of its own. Turning a page
/// then need not wait, and whoever writes next stores them.
struct WaitingPlaces {
    struct Entry {
        let file: Path
        let place: Place
        let isVisit: Bool
    }

    let folder: LibraryFolder

    /// Oldest first.
    func all() -> [Entry] {
        guard folder.waitingPlaces.exists else { return [] }
        let files = ((try? folder.waitingPlaces.children()) ?? []).filter { !$0.isTemporary }
        return files.sorted { $0.name < $1.name }.compactMap { file in
            guard let json = try? JSON(parsing: file.read(limit: .line)), let book = json["book"].int,
                let format = json["format"].string, let part = json["part"].int
            else { return nil }
            let locator = Locator(
                format: FileFormat(format), part: part, offset: json["offset"].int ?? 0,
                fraction: json["fraction"].double)
            return Entry(file: file, place: Place(book: book, at: locator), isVisit: json["visit"].bool == true)
        }
    }

    func add(_ place: Place, isVisit: Bool) throws {
        let locator = place.locator
        let json: JSON = [
            "book": JSON(place.book), "format": JSON(locator.format.name), "part": JSON(locator.part),
            "offset": JSON(locator.offset), "fraction": JSON(locator.fraction), "visit": JSON(isVisit),
        ]
        try folder.waitingPlaces.createFolder()
        let number = (all().last.flatMap { Int($0.file.name.prefix(Self.digits)) } ?? 0) + 1
        try folder.waitingPlaces.appending("\(number.zeroPadded(to: Self.digits))-\(String.randomHex(bytes: 4))")
            .replaceQuickly(with: Array(json.text.utf8))
    }

    private static let digits: Int = 9
}
