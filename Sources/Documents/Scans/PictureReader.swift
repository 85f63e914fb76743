import Glibc
import Model
import Support

/// Reads pictures for one worker, and so on one core.
struct PictureReader {
    private var running: TesseractProcess?

    /// - Parameter name: For messages: "page 3 of book.pdf".
    mutating func text(in picture: any PagePicture, by recognition: Recognition, name: String) throws(Failure)
        -> PageText
    {
        let lines = try lines(in: picture, by: recognition, name: name)
        return try Self.layOut(lines, in: picture, keepingPlaces: false).page.text
    }

    /// Only the text of a recognised page is kept, so its picture is read again to find where that stands.
    mutating func map(of picture: any PagePicture, by recognition: Recognition, name: String) throws(Failure) -> PageMap
    {
        let lines = try lines(in: picture, by: recognition, name: name)
        let (page, layout, _) = try Self.layOut(lines, in: picture, keepingPlaces: true)
        let area = Self.area(of: picture)
        return PageMap(page.text, places: layout.places, printed: ScanLayout(lines, in: area).printed(on: area))
    }

    private mutating func lines(in picture: any PagePicture, by recognition: Recognition, name: String) throws(Failure)
        -> [[PlacedWord]]
    {
        let levels = picture.greyLevels
        guard !Self.isOneShade(levels) else { return [] }
        let deadline = Deadline(in: Double(recognition.timeLimit))
        if running?.recognition != recognition { running = try TesseractProcess(recognition) }
        // One that has failed is not used again.
        guard let tesseract = running.take() else { return [] }
        var words = try tesseract.read(levels, size: picture.size, name: name, until: deadline)
        running = tesseract
        // Finding out which way up a page is takes time, and few pages need it.
        if words.isGibberish, let turning = try? TesseractProcess(recognition, options: ["--psm", "1"]),
            let turned = try? turning.read(levels, size: picture.size, name: name, until: deadline),
            turned.confidence > words.confidence
        {
            words = turned
        }
        return words.lines
    }

    private static func layOut(_ lines: [[PlacedWord]], in picture: any PagePicture, keepingPlaces: Bool)
        throws(Failure)
        -> (page: Page, layout: PageBlocks, area: Box?)
    {
        let sheet = Sheet(scanned: lines, in: area(of: picture))
        // Its neighbours may not have been read yet, so only the margins that one page shows are found.
        return try Sheets(pageCount: 1).layOut(1, keepingPlaces: keepingPlaces, glance: Glance()) { _ in sheet }
    }

    private static func area(of picture: any PagePicture) -> Box {
        Box(left: 0, top: 0, right: Double(picture.size.width), bottom: Double(picture.size.height))
    }

    private static func isOneShade(_ levels: [UInt8]) -> Bool {
        levels.withUnsafeBytes { bytes in
            bytes.baseAddress.map { bytes.isEmpty || memcmp($0, $0 + 1, bytes.count - 1) == 0 } ?? true
        }
    }
}
