import CMobi
import Glibc
import Markup
import Support
import TextTools

/// A MOBI as libmobi has loaded it.
final class MOBIFile {
    private static let pictureMarks: [[UInt8]] = [[0xFF, 0xD8], [0x89, 0x50, 0x4E, 0x47], Array("GIF8".utf8)]

    private let source: DocumentSource
    private let mobi: LazyLibrary<MobiFunctions>
    private let handle: UnsafeMutablePointer<MOBIData>
    /// From its first picture on.
    private var resources: [UnsafeMutablePointer<MOBIPdbRecord>] = []

    /// Nil if its headers are damaged.
    /// - Parameter readsKF8: Which half of a hybrid to read. Such a file holds the book twice, for old and new Kindles.
    init?(_ database: PalmDatabase, of source: DocumentSource, readsKF8: Bool) throws(Failure) {
        let mobi = try LazyLibrary(
            MobiFunctions(), named: "libmobi", package: "libmobi0", toRead: source.path, load: shelf_load_mobi)
        let mended: [UInt8]? = try database.mendedBytes(of: source)
        guard let handle = mobi.mobi_init() else { return nil }
        self.source = source
        self.mobi = mobi
        self.handle = handle
        if !readsKF8 { _ = mobi.mobi_parse_kf7(handle) }
        func load(_ file: UnsafeMutablePointer<FILE>?) -> Bool {
            guard let file else { return false }
            defer { fclose(file) }
            return mobi.mobi_load_file(handle, file) == MOBI_SUCCESS
        }
        // libmobi copies every record, so it reads the file itself where it can.
        let isLoaded: Bool =
            mended?.withUnsafeBytes { load(fmemopen(UnsafeMutableRawPointer(mutating: $0.baseAddress), $0.count, "r")) }
            ?? source.path.withCString { load(fopen($0, "re")) }
        guard isLoaded, handle.pointee.rh != nil else { return nil }
        let records = Self.list(from: handle.pointee.rec, next: \.next)
        resources = Array(records.dropFirst(max(0, mobi.mobi_get_first_resource_record(handle))))
    }

    deinit { mobi.mobi_free(handle) }

    var hasDRM: Bool { mobi.mobi_is_encrypted(handle) }
    var isHybrid: Bool { mobi.mobi_is_hybrid(handle) }

    var metadata: BookMetadata {
        func texts(_ tag: MOBIExthTag) -> [String] { fields(tag).map(encoding.decode) }
        var metadata = BookMetadata()
        metadata.title = Self.take(mobi.mobi_meta_get_title(handle)).decodingHTMLEntities
        metadata.authors = texts(EXTH_AUTHOR).map(\.decodingHTMLEntities)
        // The region is mostly a converter's default.
        metadata.language = String(Self.take(mobi.mobi_meta_get_language(handle)).prefix { $0 != "-" })
        metadata.identifiers = texts(EXTH_ISBN) + texts(EXTH_SOURCE)
        metadata.publisher = texts(EXTH_PUBLISHER).first?.decodingHTMLEntities ?? ""
        metadata.date = texts(EXTH_PUBLISHINGDATE).first ?? ""
        metadata.description = texts(EXTH_DESCRIPTION).first ?? ""
        metadata.subjects = texts(EXTH_SUBJECT).map(\.decodingHTMLEntities)
        return metadata
    }

    /// As `picture(_:)` counts.
    var coverNumber: Int? {
        (fields(EXTH_COVEROFFSET) + fields(EXTH_THUMBOFFSET)).map { $0[...].bigEndian + 1 }.first(where: holdsPicture)
    }

    func holdsPicture(_ number: Int) -> Bool {
        record(number).map { bytes in Self.pictureMarks.contains { bytes.starts(with: $0) } } ?? false
    }

    /// - Parameter number: From 1.
    func picture(_ number: Int) throws(Failure) -> [UInt8]? {
        guard holdsPicture(number), let bytes = record(number) else { return nil }
        try SizeLimit.picture.check(bytes.count, reading: "picture \(number) of \(source.path)")
        return Array(bytes)
    }

    /// As much as can be had: with its indexes, else without its contents, else its bare text.
    func content() throws(Failure) -> MOBIContent {
        let room = max(0, mobi.mobi_get_text_maxsize(handle))
        guard room != Int(UInt32.max) else { throw .damaged(source, because: "it is damaged") }
        try SizeLimit.bookText.check(room, reading: source.path.description)
        var content = MOBIContent(encoding: encoding, isKF8: mobi.mobi_is_kf8(handle))
        // Links count bytes, so libmobi must not convert the text. It cannot be told so for a bare PalmDOC.
        let declared = handle.pointee.mh?.pointee.text_encoding
        let original = declared?.pointee
        declared?.pointee = MOBI_UTF8
        defer { if let original { declared?.pointee = original } }
        if declared == nil || !parse(into: &content, withContents: true) {
            content.lacksIndex = declared != nil
            if declared == nil || !parse(into: &content, withContents: false) {
                readBareText(into: &content, room: room)
            }
        }
        if content.files.first.map({ $0.starts(with: "%MOP".utf8) || $0.starts(with: "%PDF".utf8) }) == true {
            throw .kindleFormat("Print Replica", of: source)
        }
        try SizeLimit.bookText.check(content.files.reduce(0) { $0 + $1.count }, reading: source.path.description)
        return content
    }

    private var encoding: MOBIContent.Encoding {
        guard let declared = handle.pointee.mh?.pointee.text_encoding else { return .unstated }
        return declared.pointee == MOBI_UTF8 ? .utf8 : .western
    }

    /// Writers are a few bytes out in the size that they state.
    private func isWhole(textOfSize size: Int) -> Bool { size + 16 >= Int(handle.pointee.rh?.pointee.text_length ?? 0) }

    private func parse(into content: inout MOBIContent, withContents: Bool) -> Bool {
        guard let parsed = mobi.mobi_init_rawml(handle) else { return false }
        defer { mobi.mobi_free_rawml(parsed) }
        guard mobi.mobi_parse_rawml_opt(parsed, handle, withContents, false, false) == MOBI_SUCCESS else {
            return false
        }
        func parts(from first: UnsafeMutablePointer<MOBIPart>?) -> [[UInt8]] {
            Self.list(from: first, next: \.next).map { Array(Self.bytes($0.pointee.data, $0.pointee.size)) }
        }
        content.files = parts(from: parsed.pointee.markup)
        content.flows = parts(from: parsed.pointee.flow?.pointee.next)
        content.lacksText = !isWhole(
            textOfSize: Self.list(from: parsed.pointee.flow, next: \.next).reduce(0) { $0 + $1.pointee.size })
        content.fragmentStarts = Self.entries(of: parsed.pointee.frag).map { entry in
            entry.label.flatMap { UInt32(String(cString: $0)) }.map(Int.init) ?? 0
        }
        content.index.rows = Self.entries(of: parsed.pointee.ncx).map(Self.tags)
        let labelCount = max(1, parsed.pointee.ncx?.pointee.cncx_records_count ?? 0)
        content.index.labels = Self.list(from: parsed.pointee.ncx?.pointee.cncx_record, next: \.next).prefix(labelCount)
            .map { Array(Self.bytes($0.pointee.data, $0.pointee.size)) }
        return true
    }

    private func readBareText(into content: inout MOBIContent, room: Int) {
        var text = [UInt8](repeating: 0, count: room + 1)
        var size = room
        let result = text.withUnsafeMutableBytes {
            mobi.mobi_get_rawml(handle, $0.bindMemory(to: CChar.self).baseAddress, &size)
        }
        // After a fault, it has still unpacked the records before that.
        if result != MOBI_SUCCESS { size = text.lastIndex { $0 != 0 }.map { $0 + 1 } ?? 0 }
        content.lacksText = !isWhole(textOfSize: size)
        text = Array(text.prefix(size))
        // Its stylesheets follow its last tag.
        if content.isKF8, let end = text.lastIndex(where: { $0.equals("<") }) { text.removeSubrange(end...) }
        content.files = [text]
        content.isKF8 = false
    }

    private func fields(_ tag: MOBIExthTag) -> [[UInt8]] {
        Self.list(from: handle.pointee.eh, next: \.next).filter { $0.pointee.tag == tag.rawValue }.map {
            Array(Self.bytes($0.pointee.data, Int($0.pointee.size)))
        }
    }

    private func record(_ number: Int) -> UnsafeRawBufferPointer? {
        number > 0 ? resources[safe: number - 1].map { Self.bytes($0.pointee.data, $0.pointee.size) } : nil
    }

    private static func entries(of index: UnsafeMutablePointer<MOBIIndx>?) -> [MOBIIndexEntry] {
        guard let index = index?.pointee, let entries = index.entries else { return [] }
        return Array(UnsafeBufferPointer(start: entries, count: index.entries_count))
    }

    private static func tags(of entry: MOBIIndexEntry) -> MOBIIndex.Row {
        var row: MOBIIndex.Row = [:]
        for tag in UnsafeBufferPointer(start: entry.tags, count: entry.tags == nil ? 0 : entry.tags_count) {
            guard let values = tag.tagvalues else { continue }
            row[tag.tagid] = UnsafeBufferPointer(start: values, count: min(2, tag.tagvalues_count)).map(Int.init)
        }
        return row
    }

    private static func list<Node>(
        from first: UnsafeMutablePointer<Node>?, next: (Node) -> UnsafeMutablePointer<Node>?
    ) -> [UnsafeMutablePointer<Node>] {
        var nodes = first.map { [$0] } ?? []
        while let node = nodes.last.flatMap({ next($0.pointee) }) { nodes.append(node) }
        return nodes
    }

    private static func bytes(_ start: UnsafeMutableRawPointer?, _ count: Int) -> UnsafeRawBufferPointer {
        UnsafeRawBufferPointer(start: start, count: start == nil ? 0 : count)
    }

    private static func take(_ text: UnsafeMutablePointer<CChar>?) -> String {
        defer { free(text) }
        return text.map { String(cString: $0) } ?? ""
    }
}
