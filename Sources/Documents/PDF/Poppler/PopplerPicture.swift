import CPoppler
import Glibc
import Support
import TextTools

/// A page that poppler has drawn.
final class PopplerPicture: PagePicture {
    let size: PictureSize
    private let poppler: Poppler
    private let surface: OpaquePointer?

    init(of page: PopplerPage, scale: PictureScale) throws(Failure) {
        let points = page.size
        size = try scale.size(ofPage: points, action: "draw \(page.name)")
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

    var greyLevels: [UInt8] {
        Bitmap.greyLevels(of: poppler.cairo_image_surface_get_data(surface), size: size, bytesPerPixel: 4)
    }

    func paint(_ marks: [PageMarks.Addition]) {
        guard let pixels = poppler.cairo_image_surface_get_data(surface) else { return }
        marks.paint(on: pixels, size: size) { tint in
            let pixel: UInt32 = 0xFF00_0000 | UInt32(tint.red) << 16 | UInt32(tint.green) << 8 | UInt32(tint.blue)
            return withUnsafeBytes(of: pixel, Array.init)
        }
    }

    /// Uses the pixels up. Compression takes most of the time, so a page with no colour is written as grey, which
    /// is a third of the bytes.
    func writePNG(to file: Path) throws(Failure) {
        guard let bytes = poppler.cairo_image_surface_get_data(surface) else { return }
        // Rows of four-byte pixels need no padding, and packing them in place never overtakes the reading.
        let count = size.width * size.height
        let pixels = UnsafeRawPointer(bytes)
        func pixel(_ index: Int) -> UInt32 { pixels.load(fromByteOffset: index &* 4, as: UInt32.self) }
        // With no early way out, the compiler looks at many pixels at once.
        let isGrey: Bool = (0..<count).reduce(0) { $0 | (pixel($1) ^ pixel($1) >> 8) } & 0xFFFF == 0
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
}
