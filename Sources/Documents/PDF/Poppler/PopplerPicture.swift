import CPoppler
import Glibc
import Support
import TextTools

/// A page drawn on white.
final class Picture {
    private static let mostPixels: Double = 200e6
    /// Cairo's limit.
    private static let longestSide: Double = 32_767
    private static let pointsPerInch: Double = 72

    let size: PictureSize
    private let poppler: Poppler
    private let surface: OpaquePointer?

    init(of page: PopplerPage, scale: PictureScale) throws(Failure) {
        let points = page.size
        size = try Self.size(of: points, at: scale, action: "draw \(page.name)")
        poppler = page.poppler
        surface = poppler.cairo_image_surface_create(CAIRO_FORMAT_RGB24, Int32(size.width), Int32(size.height))
        guard poppler.cairo_image_surface_get_data(surface) != nil else {
            throw Failure(
                .limit, "draw \(page.name)", because: "there is not enough memory", remedy: "Give a lower --dpi.")
        }
        let context = poppler.cairo_create(surface)
        poppler.cairo_set_source_rgb(context, 1, 1, 1)
        poppler.cairo_paint(context)
        poppler.cairo_scale(context, Double(size.width) / points.width, Double(size.height) / points.height)
        page.draw(in: context)
        poppler.cairo_destroy(context)
        poppler.cairo_surface_flush(surface)
    }

    deinit { poppler.cairo_surface_destroy(surface) }

    /// Uses the pixels up. Compression takes most of the time, so a page with no colour is written as grey, which
    /// is a third of the bytes.
    func writePNG(to file: Path) throws(Failure) {
        guard let bytes = poppler.cairo_image_surface_get_data(surface) else { return }
        // Rows of four-byte pixels need no padding, and packing them in place never overtakes the reading.
        let count = size.width * size.height
        let pixels = UnsafeRawPointer(bytes)
        func pixel(_ index: Int) -> UInt32 { pixels.load(fromByteOffset: index * 4, as: UInt32.self) }
        let isGrey = (0..<count).allSatisfy { (pixel($0) ^ pixel($0) >> 8) & 0xFFFF == 0 }
        if isGrey {
            for index in 0..<count { bytes[index] = UInt8(truncatingIfNeeded: pixel(index)) }
        } else {
            for index in 0..<count {
                let colour = pixel(index)
                bytes[index * 3] = UInt8(truncatingIfNeeded: colour >> 16)
                bytes[index * 3 + 1] = UInt8(truncatingIfNeeded: colour >> 8)
                bytes[index * 3 + 2] = UInt8(truncatingIfNeeded: colour)
            }
        }
        var image = shelf_fast_png_image(UInt32(size.width), UInt32(size.height), isGrey ? 1 : 0)
        errno = 0
        guard file.withCString({ poppler.png.png_image_write_to_file(&image, $0, 0, bytes, 0, nil) }) != 0 else {
            throw Failure("write \(file)", errno: errno == 0 ? EIO : errno)
        }
    }

    private static func size(of points: (width: Double, height: Double), at scale: PictureScale, action: String)
        throws(Failure) -> PictureSize
    {
        guard points.width.isFinite, points.height.isFinite, points.width >= 0.01, points.height >= 0.01 else {
            throw Failure(.damaged, action, because: "the page has no size", remedy: "Get another copy of the file.")
        }
        let (asked, unit, what): (Int, Double, String) =
            switch scale {
            case .dpi(let dpi): (dpi, pointsPerInch, "--dpi")
            case .width(let width): (width, points.width, "width")
            }
        func fitting(_ value: Int) -> PictureSize? {
            // Without the allowance, a rounding error could add a whole pixel.
            let width = max(1, (points.width * Double(value) / unit - 1e-6).rounded(.up))
            let height = max(1, (points.height * Double(value) / unit - 1e-6).rounded(.up))
            guard value >= 1, max(width, height) <= longestSide, width * height <= mostPixels else { return nil }
            return PictureSize(width: Int(width), height: Int(height))
        }
        if let size = fitting(asked) { return size }

        var highest = 0
        for bit in (0..<31).reversed() where fitting(highest | 1 << bit) != nil { highest |= 1 << bit }
        let remedy = highest > 0 ? "Give a \(what) from 1 to \(highest)." : "Open it in a PDF viewer."
        if asked < 1 {
            throw Failure(.usage, action, because: "a \(what) of \(asked) makes no picture", remedy: remedy)
        }
        throw Failure(
            .limit, action,
            because: "a \(what) of \(asked) is past the limit for a picture, 200 megapixels or 32,767 pixels a side",
            remedy: remedy)
    }
}
