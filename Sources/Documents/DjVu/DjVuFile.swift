import CDjVu
import Support

/// A document that djvulibre has open. The library is handed the file's bytes and never its name, and each request
/// that it makes for another file is refused.
final class DjVuFile {
    /// What the document's directory calls a page.
    struct PageNames {
        var id: String = ""
        var fileName: String = ""
        var title: String = ""
    }

    /// Of a page that states an absurd one.
    private static let usualResolution: Double = 300

    private let source: DocumentSource
    private let djvu: LazyLibrary<DjVuFunctions>
    private let context: OpaquePointer
    private let document: OpaquePointer

    init(_ source: DocumentSource) throws(Failure) {
        let start = try source.path.readStart(count: 8)
        guard start.elementsEqual("AT&TFORM".utf8) || start.starts(with: "FORM".utf8) else {
            throw .damaged(source, because: start.isEmpty ? "it is empty" : "it is not a DjVu file")
        }
        let djvu = try LazyLibrary(
            DjVuFunctions(), named: "djvulibre", package: "libdjvulibre21", toRead: source.path, load: shelf_load_djvu)
        guard let context = djvu.ddjvu_context_create("shelf"),
            let document = djvu.ddjvu_document_create(context, nil, 0)
        else { throw .damaged(source, because: "there is not enough memory for it") }
        self.source = source
        self.djvu = djvu
        self.context = context
        self.document = document
        do {
            defer { djvu.ddjvu_stream_close(document, 0, 0) }
            try source.path.readInChunks { bytes in
                bytes.withUnsafeBytes {
                    djvu.ddjvu_stream_write(document, 0, $0.bindMemory(to: CChar.self).baseAddress, UInt($0.count))
                }
            }
        } catch { throw Failure(error) }
        guard succeeds({ djvu.ddjvu_job_status(djvu.ddjvu_document_job(document)) }), pageCount > 0 else {
            throw .damaged(source, because: "it is damaged or cut short")
        }
        guard [DDJVU_DOCTYPE_SINGLEPAGE, DDJVU_DOCTYPE_BUNDLED].contains(djvu.ddjvu_document_get_type(document)) else {
            throw Failure(
                .invalid, "read \(source.path)", because: "it only names the files that hold its pages",
                remedy: "Make one file of them with djvmcvt -b, from the package djvulibre-bin.")
        }
    }

    deinit {
        djvu.ddjvu_job_release(djvu.ddjvu_document_job(document))
        djvu.ddjvu_context_release(context)
    }

    var pageCount: Int { Int(djvu.ddjvu_document_get_pagenum(document)) }
    var outline: DjVuExpression { expression { djvu.ddjvu_document_get_outline(document) } }
    /// Those that all pages share.
    var annotations: DjVuExpression { expression { djvu.ddjvu_document_get_anno(document, 1) } }

    /// One for each page.
    var pageNames: [PageNames] {
        var names = [PageNames](repeating: PageNames(), count: pageCount)
        for file in 0..<max(0, djvu.ddjvu_document_get_filenum(document)) {
            var info = ddjvu_fileinfo_t()
            let size = UInt32(MemoryLayout<ddjvu_fileinfo_t>.size)
            guard succeeds({ djvu.ddjvu_document_get_fileinfo_imp(document, file, &info, size) }),
                names.indices.contains(Int(info.pageno))
            else { continue }
            let texts = [info.id, info.name, info.title].map { $0.map { String(cString: $0) } ?? "" }
            names[Int(info.pageno)] = PageNames(id: texts[0], fileName: texts[1], title: texts[2])
        }
        return names
    }

    func annotations(ofPage number: Int) -> DjVuExpression {
        expression { djvu.ddjvu_document_get_pageanno(document, Int32(clamping: number - 1)) }
    }

    func text(ofPage number: Int) throws(Failure) -> DjVuExpression {
        _ = try size(ofPage: number)
        let text = expression { djvu.ddjvu_document_get_pagetext(document, Int32(clamping: number - 1), "word") }
        guard text.symbol == nil else { throw damage(toPage: number) }
        return text
    }

    /// The text layer is in the pixels of the page before it is rotated.
    func printedText(ofPage number: Int) throws(Failure) -> PrintedText {
        let info = try info(ofPage: number)
        let clockwise = (4 - Int(info.rotation & 3)) % 4
        let (width, height) = (Double(info.width), Double(info.height))
        let size = clockwise.isMultiple(of: 2) ? (width, height) : (height, width)
        return PrintedText(layer: try text(ofPage: number), size: size).turned(by: clockwise)
    }

    /// In points.
    func size(ofPage number: Int) throws(Failure) -> (width: Double, height: Double) {
        let info = try info(ofPage: number)
        let resolution = (25...6000).contains(info.dpi) ? Double(info.dpi) : Self.usualResolution
        return (Double(info.width) * 72 / resolution, Double(info.height) * 72 / resolution)
    }

    func picture(ofPage number: Int, size: PictureSize) throws(Failure) -> Bitmap {
        guard let page = djvu.ddjvu_page_create_by_pageno(document, Int32(clamping: number - 1)) else {
            throw damage(toPage: number)
        }
        defer { djvu.ddjvu_job_release(djvu.ddjvu_page_job(page)) }
        guard succeeds({ djvu.ddjvu_job_status(djvu.ddjvu_page_job(page)) }) else { throw damage(toPage: number) }
        let format = djvu.ddjvu_format_create(DDJVU_FORMAT_RGB24, 0, nil)
        defer { djvu.ddjvu_format_release(format) }
        djvu.ddjvu_format_set_row_order(format, 1)
        let area = [ddjvu_rect_t(x: 0, y: 0, w: UInt32(size.width), h: UInt32(size.height))]
        // A page with no layers is not drawn, and stays white.
        return Bitmap(size: size) { pixels in
            _ = djvu.ddjvu_page_render(
                page, DDJVU_RENDER_COLOR, area, area, format, UInt(size.width * 3),
                pixels.assumingMemoryBound(to: CChar.self))
        }
    }

    private func info(ofPage number: Int) throws(Failure) -> ddjvu_pageinfo_t {
        var info = ddjvu_pageinfo_t()
        let size = UInt32(MemoryLayout<ddjvu_pageinfo_t>.size)
        guard succeeds({ djvu.ddjvu_document_get_pageinfo_imp(document, Int32(clamping: number - 1), &info, size) })
        else { throw damage(toPage: number) }
        return info
    }

    private func damage(toPage number: Int) -> Failure { .damaged(source, because: "page \(number) is damaged") }

    private func succeeds(_ status: () -> ddjvu_status_t) -> Bool {
        while true {
            let now = status()
            if now.rawValue >= DDJVU_JOB_OK.rawValue { return now == DDJVU_JOB_OK }
            awaitNews()
        }
    }

    private func expression(_ ask: () -> miniexp_t?) -> DjVuExpression {
        while true {
            let answer = ask()
            if shelf_miniexp_is_awaited(answer) == 0 {
                defer { djvu.ddjvu_miniexp_release(document, answer) }
                return DjVuExpression(answer, library: djvu)
            }
            awaitNews()
        }
    }

    /// djvulibre decodes on threads of its own.
    private func awaitNews() {
        _ = djvu.ddjvu_message_wait(context)
        while let message = djvu.ddjvu_message_peek(context)?.pointee {
            if message.m_any.tag == DDJVU_NEWSTREAM && message.m_newstream.streamid != 0 {
                djvu.ddjvu_stream_close(document, message.m_newstream.streamid, 0)
            }
            djvu.ddjvu_message_pop(context)
        }
    }
}
