// Prints the first file of the zip archive on standard input, as Java's reader of streams sees it.

import java.io.BufferedInputStream;
import java.io.IOException;
import java.util.zip.ZipInputStream;

class Unzip {
    public static void main(String[] arguments) throws IOException {
        var archive = new ZipInputStream(new BufferedInputStream(System.in));
        archive.getNextEntry();
        archive.transferTo(System.out);
        System.out.flush();
        System.exit(archive.getNextEntry() == null ? 0 : 1);
    }
}
