// Usage: dbscan POINTS_FILE EPS MIN_PTS. Prints one label for each point.
use std::{env, error::Error, fs};

type Point = Vec<f64>;
const NOISE: i64 = -1;

fn read_points(path: &str) -> Result<Vec<Point>, Box<dyn Error>> {
    let mut points = Vec::new();
    for line in fs::read_to_string(path)?.lines() {
        let cells = line.split(',').map(str::parse);
        points.push(cells.collect::<Result<Point, _>>()?);
    }
    Ok(points)
}

fn neighbours(points: &[Point], p: usize, eps: f64) -> Vec<usize> {
    let square = |q: usize| -> f64 {
        let gaps = points[p].iter().zip(&points[q]).map(|(x, y)| x - y);
        gaps.map(|gap| gap * gap).sum()
    };
    (0..points.len()).filter(|&q| square(q) <= eps * eps).collect()
}

// Replace this with your own. A cluster's label is its first core row.
fn cluster(points: &[Point], eps: f64, min_pts: usize) -> Vec<i64> {
    let mut labels = vec![NOISE; points.len()];
    for first in 0..points.len() {
        if labels[first] != NOISE {
            continue;
        }
        let mut waiting = vec![first];
        while let Some(p) = waiting.pop() {
            let near = neighbours(points, p, eps);
            if near.len() < min_pts {
                continue; // not core
            }
            for q in near {
                if labels[q] == NOISE {
                    labels[q] = first as i64;
                    waiting.push(q);
                }
            }
        }
    }
    labels
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = env::args().collect();
    let [_, path, eps, min_pts] = &arguments[..] else {
        return Err("give a file of points, eps and min_pts".into());
    };
    let points = read_points(path)?;
    for label in cluster(&points, eps.parse()?, min_pts.parse()?) {
        println!("{label}");
    }
    Ok(())
}
